#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/assignment/recipe.hpp"

namespace grader::inputs {

/// The values that one piece of an input may take: its declared type, as the teacher and the
/// examples narrow it.
struct Shape {
  enum class Kind {
    choice,  ///< One of the domain's choices. So is a bool.
    integer,
    real,
    text,
    list,  ///< These four have one part, for their items. A dict's is a tuple.
    set,
    dict,
    iterator,
    optional,
    tuple,
    graph,  ///< Its parts are a set of nodes and a set of edges.
    call,   ///< Its parts are the arguments.
    object  ///< Its parts are calls: the constructors, and then the methods.
  };
  Kind kind = Kind::choice;
  Type type;
  Domain domain;
  Interval<std::size_t> sizes{};  ///< Those that are drawn: the domain's, or else the usual ones.
  std::vector<Shape> parts;

  // Of a call.
  const Declaration* declared = nullptr;
  std::vector<const Condition*> preconditions;  ///< On plain data, so they need no program.
  std::vector<const Condition*> guards;         ///< On objects, so the reference decides them.
  std::vector<const Condition*> properties;

  bool is_atom() const { return kind <= Kind::text; }
  bool is_collection() const { return kind >= Kind::list && kind <= Kind::iterator; }
  bool is_constructor() const;

  /// Whether its values have a length.
  bool is_sized() const { return is_collection() || kind == Kind::text; }

  /// Whether it is a call that gives an iterator, and has no sequence whose end could end that.
  bool may_be_endless() const;

  /// The position of the argument whose length argument `position` must have, or else its own.
  std::size_t length_leader(std::size_t position) const;
};

/// All the inputs of one part. Samples point into it.
class Space {
 public:
  Space(const Assignment& of, const Part& for_part);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  const Assignment& assignment;
  const Part& part;
  const Exercise& exercise;
  const Recipe& recipe;  ///< The default one if the part has none.

  /// A call for each signature of the part's functions, and an object for each of its classes.
  const std::vector<Shape>& entries() const { return entries_; }

  /// Why there is no entry, if so.
  const std::string& obstacle() const { return obstacle_; }

  /// The limits that were taken from the written examples, in words.
  const std::set<std::string>& shown_limits() const { return shown_limits_; }

 private:
  std::vector<Shape> entries_;
  std::string obstacle_;
  std::set<std::string> shown_limits_;
};

}  // namespace grader::inputs
