#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/assignment/recipe.hpp"

namespace grader::inputs {

/// The values that one piece of an input may take: its declared type, narrowed by the teacher's
/// limits and by the examples.
struct ValueSpace {
  enum class Kind {
    choice,  ///< One of the domain's choices. A bool is a choice too.
    integer,
    real,
    text,
    list,  ///< list, set, dict and iterator have one part, for the items. A dict's is a tuple.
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
  Interval<std::size_t> sizes{};  ///< The sizes to draw: the domain's, or else the defaults.
  std::vector<ValueSpace> parts;

  // These four are set only for a call.
  const Declaration* declared = nullptr;
  std::vector<const Condition*> preconditions;  ///< On plain data: checked without a program.
  std::vector<const Condition*> guards;         ///< On objects: checked by the reference.
  std::vector<const Condition*> properties;

  bool is_atom() const { return kind <= Kind::text; }
  bool is_collection() const { return kind >= Kind::list && kind <= Kind::iterator; }
  bool is_distinct() const { return kind == Kind::set || kind == Kind::dict || domain.distinct; }
  bool is_constructor() const;

  /// Whether its values have a length.
  bool is_sized() const { return is_collection() || kind == Kind::text; }

  /// Whether this call returns an iterator and takes no string or collection that would bound it.
  bool may_be_endless() const;

  /// The position of the argument whose length argument `position` must match, or else `position`.
  std::size_t length_leader(std::size_t position) const;
};

/// All the possible inputs of one part. Samples point into the Space, so it must outlive them.
class Space {
 public:
  Space(const Assignment& of, const Part& for_part);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  const Assignment& assignment;
  const Part& part;
  const Exercise& exercise;
  const Recipe& recipe;  ///< The default recipe if the part has none.

  /// A call for each signature of the part's functions, and an object for each of its classes.
  const std::vector<ValueSpace>& entries() const { return entries_; }

  /// If there are no entries, the reason why.
  const std::string& obstacle() const { return obstacle_; }

  /// Phrases that describe the limits inferred from the written examples.
  const std::set<std::string>& shown_limits() const { return shown_limits_; }

 private:
  std::vector<ValueSpace> entries_;
  std::string obstacle_;
  std::set<std::string> shown_limits_;
};

}  // namespace grader::inputs
