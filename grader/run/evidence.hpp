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
  /// The moment at which the code was first seen to do something that a rule may forbid.
  struct Occurrence {
    const Step* step = nullptr;
    std::size_t checks_before = 0;

    explicit operator bool() const { return step != nullptr; }
  };

  Occurrence now;  ///< The step that is running.

  Language language;
  bool is_from_source = true;  ///< False for a handed-in executable, whose reports are not trusted.
  std::set<std::string>
      unobservable;  ///< Functions that the code refers to, but whose calls cannot be observed.

  bool ran = false;  ///< A call reached the student's code.
  bool recursed = false;
  std::set<std::string> called;
  std::map<std::string, Occurrence> forbidden;
  Occurrence changed_argument;
  std::set<const Step*> changed_in;    ///< The steps in which a call changed an argument.
  std::set<const Step*> unchanged_in;  ///< The steps in which a call was seen to change none.
  Occurrence returned_argument;
  bool was_given_object = false;  ///< An argument was an object, whose changes cannot be seen.

  std::set<std::pair<std::string, std::string>> bases;  ///< Pairs of a class and one of its bases.

  /// A result that is not of the declared type. Only the first one in each step is kept.
  struct Mistyped {
    Occurrence occurrence;
    std::string declared;
    std::string actual;
  };
  std::vector<Mistyped> mistyped;
  bool returned_declared_type = false;

  /// The steps whose result was the wrong kind of value, such as text instead of a number. Each
  /// maps to the signature that the assignment asks for.
  std::map<const Step*, std::string> returned_other_kind;
  std::map<const Step*, std::string>
      returned_whole_number;  ///< Likewise, where a real is asked for.

  Printing printing;

  bool was_given_iterator = false;
  bool returned_iterator = false;
  bool was_resumed = false;         ///< The returned iterator was asked for a second item.
  bool read_between_items = false;  ///< That iterator read its input after delivering an item.
  bool drained_input = false;

  void note(Occurrence& occurrence) const { occurrence = occurrence ? occurrence : now; }

  void note_arguments(bool changed);
  void note_mistyped(const std::string& declared, const std::string& actual);

  /// Sets `checks_before` in every occurrence in `step`.
  void place(const Step& step, std::size_t checks_before);
};

/// Returns the part's rules that are broken or cannot be decided. The evidence is what the code did
/// and what the compiler said, never the source text.
std::vector<Finding> judge_rules(const PartOutcomes& outcomes, const Exercise& exercise,
                                 const Evidence& evidence);

}  // namespace grader
