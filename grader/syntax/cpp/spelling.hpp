#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/declaration.hpp"

// Writes the assignment's types and declarations as C++ source.

namespace grader {

/// A string literal that holds exactly these bytes.
std::string cpp_string(std::string_view bytes);

/// The type as a problem statement names it, such as `std::vector<int>`. `scope` prefixes classes.
std::string cpp_type(const Type& type, std::string_view scope = "",
                     std::string_view for_int = "int");

/// Adds the standard headers that cpp_type() needs.
void add_headers(const Type& type, std::set<std::string>& headers);

/// The declaration as a student would write it, such as `int Shelf::size()`.
std::string cpp_signature(const Declaration& declared);

/// How the expression of a CppUse spells an argument.
std::string cpp_argument(std::size_t position);

/// One way to call or access a declaration in C++.
struct CppUse {
  std::string name;        ///< The function, member or operator that the expression uses.
  std::string expression;  ///< In terms of `self` and of the arguments `a0`, `a1` and so on.
};

/// The ways to use a declaration, the preferred one first.
std::vector<CppUse> cpp_uses(const Declaration& declared);

}  // namespace grader
