#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// A language-neutral type, written as a Python annotation.
struct Type {
  enum class Kind {
    none,
    any,
    boolean,
    integer,
    real,
    text,
    list,
    set,
    dict,
    tuple,
    optional,
    iterator,
    object
  };
  Kind kind = Kind::none;
  std::vector<Type> items;
  std::string class_name;  ///< Set if the kind is `object`.

  /// Whether this type, or any type nested in it, is of the wanted kind.
  bool involves(Kind wanted) const;

  /// Whether values of this type cannot be changed in place, as with numbers and strings.
  bool is_immutable() const {
    return kind != Kind::list && kind != Kind::set && kind != Kind::dict &&
           kind != Kind::iterator && kind != Kind::object;
  }

  bool operator==(const Type&) const = default;
};

struct Parameter {
  std::string name;
  Type type;
  bool inout = false;  ///< The function is meant to change this argument.
};

/// One signature of something that the tests use: `f(n: int) -> str`, `C.m() -> None`, `C.a: int`.
struct Declaration {
  enum class Kind { function, constructor, method, attribute };
  Kind kind = Kind::function;
  std::string owner;  ///< The class that it belongs to. Empty for a function.
  std::string name;
  std::vector<Parameter> parameters;
  Type result;
  bool given = false;  ///< The teacher wrote it, not the student.

  /// The name that the call protocol uses: `f` or `C.m`.
  std::string full_name() const { return owner.empty() ? name : owner + "." + name; }

  /// Whether a parameter or the result involves that class.
  bool mentions(const std::string& class_name) const;

  /// Whether it is `C.assign(other: C) -> None`, which stands for copy assignment.
  bool is_copy_assignment() const;

  /// The name of the function, or of a member's class. `Part::covers` lists such names.
  const std::string& subject() const { return owner.empty() ? name : owner; }
};

/// Throws std::invalid_argument, with the reason, if the text is not a valid declaration.
Declaration parse_declaration(std::string_view text);

bool is_identifier(std::string_view text);

}  // namespace grader
