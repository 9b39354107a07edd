#include "grader/output/exports/workflow.hpp"

#include <fmt/format.h>

#include "grader/feedback/catalogue.hpp"
#include "grader/util/environment.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::exports::workflow {
namespace {

constexpr std::size_t max_of_a_level = 10;
constexpr std::size_t max_message_bytes = 4000;  // The runner's limit is 4,096 characters.

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char byte : printable(text)) {
    result += special.find(byte) == std::string_view::npos
                  ? std::string(1, byte)
                  : fmt::format("%{:02X}", static_cast<int>(byte));
  }
  return result;
}

std::string property(std::string_view text) {
  return escaped(text, "%\n:,");
}

/// The path relative to the repository's root. Empty for a file outside it, or inside an archive.
std::string in_repository(const fs::path& file) {
  const std::string_view workspace = environment("GITHUB_WORKSPACE");
  const fs::path root = workspace.empty() ? fs::current_path() : fs::path(workspace);
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && is_within(file, root) ? fs::relative(file, root)
                                                                     : "";
}

std::string command(const Annotation& annotation) {
  const std::string file = in_repository(annotation.file);
  std::string place = file.empty() ? "" : "file=" + property(file) + ",";
  if (!file.empty() && annotation.line > 0) {
    place += fmt::format("line={},", annotation.line);
  }
  return fmt::format("::{} {}title={}::{}\n", annotation.is_error ? "error" : "warning", place,
                     property(annotation.title),
                     escaped(abbreviate(trim(annotation.message), max_message_bytes), "%\n"));
}

}  // namespace

std::string annotate(const std::vector<Annotation>& annotations) {
  std::string commands;
  for (const bool is_error : {true, false}) {
    std::vector<Annotation> level = annotations;
    std::erase_if(level, [&](const Annotation& each) { return each.is_error != is_error; });
    if (level.size() > max_of_a_level) {
      const Message more = counted("github.more", level.size() - max_of_a_level + 1);
      level.resize(max_of_a_level);
      level.back() = {is_error, "grader", say(more)};
    }
    for (const Annotation& annotation : level) {
      commands += command(annotation);
    }
  }
  return commands;
}

std::string as_text(const std::string& lines) {
  // The token that resumes commands is the text's hash, which the text cannot contain.
  return fmt::format("::stop-commands::{0}\n{1}::{0}::\n", sha256(lines), lines);
}

}  // namespace grader::exports::workflow
