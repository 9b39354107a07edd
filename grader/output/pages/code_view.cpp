#include "grader/output/pages/code_view.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <tuple>

#include "grader/feedback/style.hpp"
#include "grader/lang/support.hpp"
#include "grader/lang/token.hpp"
#include "grader/output/pages/views.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

constexpr std::size_t max_source_lines = 5000;
constexpr std::size_t max_source_line_bytes = 2000;

/// The values are the classes in common.css.
enum class Highlight : char { none = ' ', keyword = 'k', literal = 'l', comment = 'c' };

Highlight highlight_of(const Token& token, const LanguageSupport& language) {
  if (token.kind == Token::Kind::literal) {
    return Highlight::literal;
  }
  const bool is_keyword = token.kind == Token::Kind::directive ||
                          (token.kind == Token::Kind::word && language.reserves(token.text));
  return is_keyword ? Highlight::keyword : Highlight::none;
}

/// One for each byte. What is in no token is a comment, white space or code that is switched off.
std::vector<Highlight> highlights_of(const std::string& code, std::optional<Language> language) {
  std::vector highlights(code.size(), language ? Highlight::comment : Highlight::none);
  if (language) {
    for (const Token& token : language->support().tokens(code)) {
      std::fill_n(highlights.data() + token.offset, token.text.size(),
                  highlight_of(token, language->support()));
    }
  }
  return highlights;
}

/// Splits a line where its highlight changes. White space joins the piece before it.
View::List pieces_of(std::string_view whole, const Highlight* highlights) {
  const auto line = whole.substr(0, whole.size() > max_source_line_bytes
                                        ? character_start(whole, max_source_line_bytes)
                                        : whole.size());
  const auto highlight_at = [&](std::size_t at, Highlight before) {
    const bool may_start = line[at] != ' ' && line[at] != '\t' && character_start(line, at) == at;
    return may_start ? highlights[at] : before;
  };
  View::List pieces;
  std::size_t column = 0;
  for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
    const Highlight highlight = highlight_at(start, Highlight::none);
    while (end < line.size() && highlight_at(end, highlight) == highlight) {
      ++end;
    }
    const bool is_cut = end == line.size() && end < whole.size();
    pieces.push_back(
        {{"text", expand_tabs(line.substr(start, end - start), column) + (is_cut ? "…" : "")}});
    if (highlight != Highlight::none) {
      pieces.back().add("class", std::string(1, static_cast<char>(highlight)));
    }
  }
  return pieces;
}

View file_view(const SourceFile& file, std::optional<Language> language, const CodeNotes& notes) {
  const auto all = lines_of(file.text);
  const auto highlights = highlights_of(file.text, language);
  View::List lines;
  for (std::size_t i = 0; i < std::min(all.size(), max_source_lines); ++i) {
    View& line = lines.emplace_back(View{{"line", i + 1}});
    line.add("pieces", pieces_of(all[i], highlights.data() + (all[i].data() - file.text.data())));
    if (const auto found = notes.find({file.name, i + 1}); found != notes.end()) {
      const LineNotes& note = found->second;
      line.add("is_blamed", note.is_blamed)
          .add("starts", join(note.anchors, " "))
          .add("comments", View::List(note.comments.begin(), note.comments.end()));
    }
  }
  return {{"file", file.name},
          {"more_lines", if_any("page.more_lines", all.size() - lines.size())},
          {"lines", std::move(lines)}};
}

/// Whether a body follows the name at `at`, after any parameters.
bool has_body(const TokenList& tokens, std::size_t at) {
  constexpr std::size_t longest_heading = 200;
  const bool is_class = is_one_of(tokens.text(at - 1), {"class", "struct"});
  if (is_class || tokens.text(at + 1) != "(") {
    return is_class && tokens.text(at + 1) != ";";
  }
  int depth = 0;
  for (std::size_t i = at + 1; i < at + longest_heading; ++i) {
    depth += tokens.depth_change(i, "(", ")");
    if (depth == 0) {
      return is_one_of(tokens.text(i + 1), {"{", ":", "->", "const", "noexcept", "override"});
    }
  }
  return false;
}

}  // namespace

View::List code_view(const std::vector<SourceFile>& files, const CodeNotes& notes) {
  View::List views;
  std::optional<Language> language;
  for (const SourceFile& file : files) {
    const auto own = language_of_source(file.name);
    language = own ? own : language;
    views.push_back(file_view(file, language, notes));
  }
  return views;
}

CodeLine start_of(const PartEvidence& part, const std::vector<SourceFile>& files) {
  const auto language = language_of_source(files.front().name);
  std::vector<std::string_view> names;
  for (const std::string& subject : part.covers) {
    names.push_back(split(subject, '.').back());
  }
  names.push_back(split(part.name, '.').back());

  // A call in a condition can look like a definition, but it is indented further.
  std::optional<std::tuple<std::size_t, int, std::size_t, int>> best;
  for (std::size_t file = 0; language && file < files.size(); ++file) {
    const TokenList tokens(language->support().tokens(files[file].text));
    int indent = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens.token(i);
      indent = token.starts_line ? token.start.column : indent;
      const auto name = std::ranges::find(names, token.text);
      if (name != names.end() && has_body(tokens, i)) {
        const std::tuple found(static_cast<std::size_t>(name - names.begin()), indent, file,
                               token.start.line);
        best = std::min(best.value_or(found), found);
      }
    }
  }
  return best ? CodeLine(files[std::get<2>(*best)].name, std::get<3>(*best))
              : CodeLine(files.front().name, 1);
}

CodeNotes placed_comments(const StudentResult& student) {
  CodeNotes notes;
  for (const PartResult& part : student.parts) {
    for (const LineComment& comment : part.comments) {
      if (!comment.is_stale) {
        notes[{comment.file, comment.line}].comments.push_back(comment.text);
      }
    }
  }
  return notes;
}

void blame(const Message& message, CodeNotes& notes) {
  const auto place = message.blanks.find("place");
  if (place == message.blanks.end()) {
    return;
  }
  const std::string& text = place->second;
  const std::size_t colon = text.rfind(':');
  std::size_t line = 0;
  if (colon != std::string::npos) {
    std::from_chars(text.data() + colon + 1, text.data() + text.size(), line);
    notes[{text.substr(0, colon), line}].is_blamed = true;
  }
}

}  // namespace grader::pages
