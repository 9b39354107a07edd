#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"

namespace grader {

/// What a part's own code was seen to do, over all of its steps.
struct Evidence {
  /// The first time that something which a rule may forbid was seen.
  struct Sighting {
    const Step* step = nullptr;
    std::size_t checks_before = 0;

    explicit operator bool() const { return step != nullptr; }
  };

  Sighting now;  ///< The step that is running.

  Language language;
  bool is_from_source = true;  ///< Or else an executable was handed in, whose word is no evidence.
  std::set<std::string>
      unobservable;  ///< The functions that it refers to, and whose calls cannot be seen.

  bool ran = false;  ///< A call reached the student's code.
  bool recursed = false;
  std::set<std::string> called;
  std::map<std::string, Sighting> forbidden;
  Sighting changed_argument;
  std::set<const Step*> changed_in;    ///< The steps in which a call changed an argument,
  std::set<const Step*> unchanged_in;  ///< and those in which one was seen not to.
  Sighting returned_argument;
  bool was_given_object = false;  ///< Whose insides, and so whose changes, cannot be seen.

  std::set<std::pair<std::string, std::string>> bases;  ///< Each class, with a base of it.

  /// A result that is not of the declared type: the first of a step.
  struct Mistyped {
    Sighting sighting;
    std::string declared;
    std::string actual;
  };
  std::vector<Mistyped> mistyped;
  bool returned_declared_type = false;

  /// The steps that gave a result of another kind than they should, such as text for a number, with
  /// the signature that was asked for.
  std::map<const Step*, std::string> returned_other_kind;

  Printing printing;

  bool was_given_iterator = false;
  bool returned_iterator = false;
  bool was_resumed = false;         ///< It was asked for a second item.
  bool read_between_items = false;  ///< It read its input after it had delivered an item.
  bool drained_input = false;

  void note(Sighting& sighting) const { sighting = sighting ? sighting : now; }

  void note_arguments(bool changed);
  void note_mistyped(const std::string& declared, const std::string& actual);

  /// Sets `checks_before` for all that was seen in that step.
  void place(const Step& step, std::size_t checks_before);
};

/// The part's rules that are broken or cannot be decided. Decided from what the code did and from
/// the compiler, never from its text.
std::vector<Finding> judge_rules(const PartOutcomes& outcomes, const Exercise& exercise,
                                 const Evidence& evidence);

}  // namespace grader
