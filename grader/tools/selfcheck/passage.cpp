#include "grader/tools/selfcheck/passage.hpp"

#include <algorithm>
#include <utility>

#include "grader/syntax/python/mentions.hpp"
#include "grader/util/text.hpp"

namespace grader::selfcheck {
namespace {

std::string_view without_leading(std::string_view text, std::string_view bytes) {
  return text.substr(std::min(text.find_first_not_of(bytes), text.size()));
}

/// The word of a line such as `---- inici` or `# ---- fi ----`, or nothing.
std::string_view marker_in(std::string_view line) {
  const auto dashes = without_leading(line, " \t#.");
  const auto word = without_leading(dashes, "- \t");
  const auto bare = word.substr(0, word.find_last_not_of("- \t") + 1);
  return dashes.starts_with("----") && (bare == "inici" || bare == "fi") ? bare : "";
}

/// The backticks or tildes of a line that opens or closes a block of code, or nothing.
std::string_view fence_in(std::string_view line) {
  const auto text = trim(line);
  const auto mark = text.substr(0, text.find_first_not_of("`~"));
  return mark.size() >= 3 && text.find_first_of("`~", mark.size()) == std::string_view::npos ? mark
                                                                                             : "";
}

/// The code's first line without blanks or backslashes, which doctest and docstrings may alter.
std::string gist(std::string_view code) {
  std::string letters(code.substr(0, code.find('\n')));
  std::erase_if(letters, [](char byte) { return byte == '\\' || byte == ' ' || byte == '\t'; });
  return letters;
}

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

void add_blank(Excerpt& to) {
  if (!to.lines.empty() && !to.lines.back().empty()) {
    to.lines.emplace_back();
  }
}

void place(const Step& step, Excerpt& in) {
  in.line_of[&step] = static_cast<int>(in.lines.size()) + 1;
}

}  // namespace

bool has_hiding_comment(std::string_view text) {
  return std::ranges::any_of(lines_of(text), [](std::string_view line) {
    for (auto at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
      const auto comment = trim(line.substr(at + 1));
      if (comment.starts_with("grader") &&
          mentions(comment.substr(0, comment.find("hint=")), "hidden")) {
        return true;
      }
    }
    return false;
  });
}

Passage::Passage(std::string_view text, int first_line) : first_line_(first_line) {
  using enum PassageLine::Kind;
  std::string_view open_fence;
  bool is_inside = false;
  bool in_example = false;
  for (auto line : lines_of(text)) {
    if (const auto marker = marker_in(line); !marker.empty()) {
      has_markers_ = true;
      is_inside = marker == "inici";
      line = "";
    }
    const auto fence = fence_in(line);
    auto kind = in_example && !trim(line).empty() ? rest_of_example : prose;
    if (trim(line).starts_with(">>>")) {
      kind = prompt;
    } else if (!open_fence.empty() && fence.starts_with(open_fence)) {
      kind = closing_fence;
      open_fence = "";
    } else if (open_fence.empty() && !fence.empty() && !in_example) {
      kind = opening_fence;
      open_fence = fence;
    }
    in_example = kind == prompt || kind == rest_of_example;
    lines_.push_back({std::string(line), kind, is_inside});
  }
}

std::optional<Passage> Passage::docstring(std::string_view python, const Case& of) {
  for (std::size_t at = 0; at < python.size() && !of.steps.empty();) {
    const auto literal = python.substr(at, quoted_length(python.substr(at)));
    const bool is_triple = literal.starts_with(R"(""")") || literal.starts_with("'''");
    if (is_triple && literal.size() >= 6 &&
        line_at(python, at + literal.size()) >= of.steps.front().line) {
      return Passage(literal.substr(3, literal.size() - 6), line_at(python, at));
    }
    at += std::max<std::size_t>(1, literal.size());
  }
  return std::nullopt;
}

bool Passage::shows(int line) const {
  const auto index = static_cast<std::size_t>(line - first_line_);
  return !has_markers_ || (index < lines_.size() && lines_[index].is_inside);
}

bool Passage::matches(const Case& imported) const {
  auto step = imported.steps.begin();
  int number = first_line_;
  for (const PassageLine& line : lines_) {
    const auto code = line.kind == PassageLine::Kind::prompt ? gist(trim(line.text).substr(3)) : "";
    if (step != imported.steps.end() && step->line == number++) {
      const bool is_shown = shows(step->line) && !has_hiding_comment(line.text);
      if (code != gist(step->source) || (step->is_check && !step->hidden && !is_shown)) {
        return false;
      }
      ++step;
    } else if (!code.empty() && !code.starts_with('#')) {
      return false;
    }
  }
  return step == imported.steps.end();
}

void Passage::copy(const Case& imported, const Indices& kept, Excerpt& to) const {
  using enum PassageLine::Kind;
  std::map<int, const Step*> wanted;
  for (const std::size_t index : kept) {
    wanted[imported.steps[index].line] = &imported.steps[index];
  }
  bool in_wanted = false;
  std::optional<std::size_t> empty_block;  // The start of a code block that is still empty.
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const PassageLine& line = lines_[i];
    const int number = first_line_ + static_cast<int>(i);
    if (line.kind == prompt && (in_wanted = wanted.contains(number))) {
      place(*wanted.at(number), to);
    }
    if (line.kind == prompt || line.kind == rest_of_example ? !in_wanted : !shows(number)) {
      if (line.kind == prose) {
        add_blank(to);
      }
    } else if (trim(line.text).empty()) {
      add_blank(to);
    } else if (line.kind == closing_fence && empty_block) {
      to.lines.resize(*std::exchange(empty_block, std::nullopt));
    } else {
      empty_block = line.kind == opening_fence ? std::optional(to.lines.size()) : std::nullopt;
      to.lines.push_back(line.text);
    }
  }
  add_blank(to);
}

void write_examples(const Case& imported, const Indices& kept, Excerpt& to) {
  for (const std::size_t index : kept) {
    const Step& step = imported.steps[index];
    place(step, to);
    std::string prompt = ">>> ";
    for (const auto line : lines_of(step.source)) {
      to.lines.push_back(std::exchange(prompt, "... ").append(line));
    }
    const std::string output =
        step.raises.empty() ? step.want : "Traceback (most recent call last):\n" + step.raises;
    for (const auto line : lines_of(output)) {
      to.lines.emplace_back(line);
    }
  }
  add_blank(to);
}

}  // namespace grader::selfcheck
