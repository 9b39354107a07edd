#include "grader/checks/io/excerpt.hpp"

#include <algorithm>

#include "grader/checks/io/file_reader.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

constexpr std::size_t max_start_bytes = 1000;
constexpr std::ptrdiff_t max_short_lines = 10;
constexpr std::size_t max_side_bytes = 120;
constexpr int side_lines = 2;

/// Extra bytes to read, enough to see that a text continues and where its last character starts.
constexpr std::size_t spare_bytes = 4;

/// The text before an offset: whole lines if there is room, or else the end of one line.
std::string lead_up(const std::filesystem::path& file, std::uint64_t offset) {
  const std::uint64_t start =
      offset - std::min<std::uint64_t>(offset, max_side_bytes + spare_bytes);
  std::string text = FileReader(file, start).take(offset - start);
  std::size_t line_start = std::string::npos;
  int lines = 0;
  for (std::size_t at = text.size(); at > 0 && lines <= side_lines; --at) {
    if (text[at - 1] == '\n') {
      line_start = at;
      ++lines;
    }
  }
  if (start == 0 && lines <= side_lines) {
    return text;
  }
  return lines > 0 ? text.substr(line_start)
                   : "…" + text.substr(character_start(text, spare_bytes));
}

/// The text after an offset: whole lines if there is room, or else the start of one line.
std::string follow_on(const std::filesystem::path& file, std::uint64_t offset) {
  const std::string text = FileReader(file, offset).take(max_side_bytes + spare_bytes);
  std::size_t end = 0;
  int lines = 0;
  for (std::size_t at = 0; at < text.size() && lines <= side_lines; ++at) {
    if (text[at] == '\n') {
      end = at + 1;
      ++lines;
    }
  }
  const bool reaches_end = text.size() <= max_side_bytes && lines <= side_lines;
  return reaches_end || lines == 0 ? abbreviate(text, max_side_bytes) : text.substr(0, end);
}

}  // namespace

std::string start_of(const std::filesystem::path& file) {
  return abbreviate(FileReader(file).take(max_start_bytes + spare_bytes), max_start_bytes);
}

std::string excerpt_around(const std::filesystem::path& file, std::uint64_t offset) {
  return lead_up(file, offset) + follow_on(file, offset);
}

bool is_short(const std::filesystem::path& file) {
  const std::string text = FileReader(file).take(max_start_bytes + 1);
  return text.size() <= max_start_bytes && std::ranges::count(text, '\n') <= max_short_lines;
}

std::uint64_t line_at(const std::filesystem::path& file, std::uint64_t offset) {
  std::uint64_t line = 1;
  for (FileReader reader(file); reader.offset() < offset && !reader.at_end();) {
    const std::string_view block = reader.peek().substr(0, offset - reader.offset());
    line += static_cast<std::uint64_t>(std::ranges::count(block, '\n'));
    reader.skip(block.size());
  }
  return line;
}

}  // namespace grader::programs
