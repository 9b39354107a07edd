#include <nlohmann/json.hpp>
#include <utility>

#include "grader/intake/source_text.hpp"
#include "grader/syntax/python/tokens.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

/// A cell that starts with `%%bash`, say, is in another language.
bool is_python_cell(std::string_view cell) {
  cell = trim(cell);
  return !cell.starts_with("%%") ||
         is_one_of(cell.substr(0, cell.find_first_of(" \n")),
                   {"%%time", "%%timeit", "%%capture", "%%prun", "%%writefile", "%%file"});
}

/// Replaces IPython's commands, the statements that start with `%`, `!` or `?`, with `pass`.
std::string without_commands(std::string_view cell) {
  std::string code;
  std::size_t copied = 0;
  int depth = 0;
  int line = 0;
  bool in_command = false;
  for (const Token& token : tokenize_python(cell)) {
    const bool starts_line = std::exchange(line, token.end.line) < token.start.line &&
                             !trim(cell.substr(0, token.offset)).ends_with('\\');
    in_command = in_command && !starts_line;
    if (starts_line && depth <= 0 && is_one_of(token.text, {"%", "!", "?"})) {
      code.append(cell.substr(copied, token.offset - copied)).append("pass  # ");
      copied = token.offset;
      in_command = true;
    } else if (!in_command) {
      depth += is_one_of(token.text, {"(", "[", "{"}) ? 1 : 0;
      depth -= is_one_of(token.text, {")", "]", "}"}) ? 1 : 0;
    }
  }
  return code.append(cell.substr(copied));
}

}  // namespace

std::optional<std::string> code_of_notebook(std::string_view text) {
  if (!trim(text).starts_with('{')) {
    return std::nullopt;
  }
  try {
    const auto notebook = parse_json(text);
    std::string code;
    for (const auto& cell : notebook.at("cells")) {
      if (cell.at("cell_type") != "code") {
        continue;
      }
      std::string source;
      for (const auto& piece : cell.at("source")) {  // One string, or a list of them.
        source += piece.get<std::string>();
      }
      if (is_python_cell(source) && !trim(source).empty()) {
        code += (code.empty() ? "" : "\n") + without_commands(decode_text(source)) + "\n";
      }
    }
    return code;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader::intake
