#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/declaration.hpp"

// What declarations look like in C++.

namespace grader {

/// A string literal that holds exactly these bytes.
std::string cpp_string(std::string_view bytes);

/// The type that a statement would name, such as `std::vector<int>`. `scope` goes before classes.
std::string cpp_type(const Type& type, std::string_view scope = "",
                     std::string_view for_int = "int");

/// Adds the standard headers that cpp_type() needs.
void add_headers(const Type& type, std::set<std::string>& headers);

/// The declaration as a student would write it, such as `int Shelf::size()`.
std::string cpp_signature(const Declaration& declared);

/// One way to write a use of a declaration.
struct CppUse {
  std::string name;        ///< Of the function, member or operator that it uses.
  std::string expression;  ///< In terms of `self` and of the arguments `a0`, `a1` and so on.
};

/// Best first.
std::vector<CppUse> cpp_uses(const Declaration& declared);

}  // namespace grader
