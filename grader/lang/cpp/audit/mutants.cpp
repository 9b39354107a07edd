#include <algorithm>
#include <map>
#include <set>

#include "grader/edits/mutations.hpp"
#include "grader/lang/cpp/audit/audit.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

/// The code without comments, and with each run of white space reduced to one space.
std::string on_one_line(std::string_view code) {
  std::string line;
  std::size_t end = 0;
  for (const Token& token : tokenize(code)) {
    line.append(!line.empty() && token.offset > end ? " " : "").append(token.text);
    end = token.offset + token.text.size();
  }
  return line;
}

std::vector<std::string> written_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const auto line : lines_of(text)) {
    if (!trim(line).empty()) {
      lines.emplace_back(line);
    }
  }
  return lines;
}

/// The possible edits of a function's body, or of a variable's initial value.
std::vector<Edit> edits_in(const Item& item, const Syntax& code, const Truth& truth) {
  if (item.body) {
    Edits edits{code, code.span_of(item.body->offset, item.end_offset), truth};
    edit_expressions(edits);
    edit_statements(edits);
    return edits.found;
  }
  Span whole = code.span_of(item.begin_offset, item.end_offset);
  if (item.kind != Item::Kind::other ||
      is_one_of(code.text(whole.first), {"using", "typedef", "static_assert", "template"})) {
    return {};
  }
  whole.first = std::min(code.find("=", whole), code.find("{", whole));
  Edits edits{code, whole, truth};
  edit_expressions(edits);
  return edits.found;
}

Mutant mutant_of(const Edit& edit, const Item& item, const SourceFile& file) {
  const std::string& text = file.text;
  const std::size_t begin = edit.offset == 0 ? 0 : text.rfind('\n', edit.offset - 1) + 1;
  const std::size_t end = std::min(text.find('\n', edit.offset + edit.length), text.size());
  const std::string before = text.substr(begin, end - begin);
  const std::string after =
      std::string(before).replace(edit.offset - begin, edit.length, edit.text);
  const auto above = std::string_view(text).substr(0, begin);
  return {.edit = edit,
          .signature = {file.name, item.owner.empty() ? item.name : item.owner + "::" + item.name,
                        on_one_line(before), on_one_line(after)},
          .name = item.name,
          .owner = item.owner,
          .is_in_function = item.body.has_value(),
          .line = static_cast<int>(std::ranges::count(above, '\n')) + 1,
          .before = written_lines(before),
          .after = written_lines(after)};
}

}  // namespace

std::vector<Mutant> mutants_of(const SourceFile& file, const Truth& truth) {
  const Syntax code(file.text);
  std::vector<Mutant> mutants;
  std::map<std::vector<std::string>, int> alike;
  for (const Item& item : outline(file.text)) {
    const std::string_view original = item.text_in(file.text);
    std::set<std::string> seen = {sha256_of_all(words_of(original))};
    auto edits = edits_in(item, code, truth);
    std::ranges::stable_sort(edits, {}, &Edit::offset);
    for (const Edit& edit : edits) {
      const std::string changed =
          std::string(original).replace(edit.offset - item.begin_offset, edit.length, edit.text);
      if (seen.insert(sha256_of_all(words_of(changed))).second) {
        MutantSignature& named = mutants.emplace_back(mutant_of(edit, item, file)).signature;
        named.nth = ++alike[{named.definition, join(words_of(named.from), " "),
                             join(words_of(named.to), " ")}];
      }
    }
  }
  return mutants;
}

}  // namespace grader::audit
