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
  std::string text;  ///< For a string, its contents. Keywords have the kind `symbol`.
  std::size_t offset;
};

/// The last token has the kind `end`. Throws std::invalid_argument for a malformed string.
std::vector<SourceToken> tokenize(std::string_view source);

}  // namespace grader::steps
