#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace grader::steps {

/// A token of one line of Python.
struct SourceToken {
  enum class Kind { name, number, string, symbol, end };
  Kind kind;
  std::string text;  ///< Of a string, its contents. A keyword is a symbol.
  std::size_t offset;
};

/// The last token is the end. Throws std::invalid_argument with the cause.
std::vector<SourceToken> tokenize(std::string_view source);

}  // namespace grader::steps
