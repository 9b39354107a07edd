#include "grader/tools/review/grouping.hpp"

#include <algorithm>
#include <functional>

#include "grader/output/pages/teacher_view.hpp"
#include "grader/store/diff_lines.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader::review {
namespace {

using Words = std::vector<std::string>;

/// The names, numbers, operators and other signs of some lines.
Words words_of(const std::vector<std::string>& lines) {
  Words words;
  char last = ' ';
  for (const char byte : join(lines, " ")) {
    const bool is_operator = std::string_view("<>=!+-*/%&|").find(byte) != std::string_view::npos;
    const char kind = is_name_letter(byte) ? 'a' : is_operator ? '=' : ' ';
    if (byte != ' ') {
      (kind == last && kind != ' ' ? words.back() : words.emplace_back()) += byte;
    }
    last = kind;
  }
  return words;
}

std::string edit_between(Words old, Words fresh) {
  const auto start = std::ranges::mismatch(old, fresh);
  old.erase(old.begin(), start.in1);
  fresh.erase(fresh.begin(), start.in2);
  while (!old.empty() && !fresh.empty() && old.back() == fresh.back()) {
    old.pop_back();
    fresh.pop_back();
  }
  return join(old, " ") + " → " + join(fresh, " ") + "\n";
}

/// What a diff replaces, and with what, whatever the lines and the code around it.
std::string edits_in(const std::string& diff) {
  std::string edits;
  for (const DiffChange& change : read_diff(diff)) {
    edits += edit_between(words_of(change.removed), words_of(change.added));
  }
  return edits;
}

void read_missing(const Ledger& ledger, const ClassResults& results, AnswerHashes& answers) {
  std::vector<std::vector<std::uint64_t>> read(ledger.students.size());
  parallel_for(read.size(), usable_cpus(), [&](std::size_t i) {
    if (const auto& run = ledger.students[i].run; run && !answers.contains(run->key)) {
      std::ranges::transform(results.evidence(results.students[i]).parts,
                             std::back_inserter(read[i]), pages::hash_of_answers);
    }
  });
  for (std::size_t i = 0; i < read.size(); ++i) {
    if (!read[i].empty()) {
      answers[ledger.students[i].run->key] = std::move(read[i]);
    }
  }
}

/// Groups those who are in no group yet, and have the same trait. An empty trait is none.
void group_by(const std::string& kind, const std::function<std::string(std::size_t)>& trait_of,
              std::vector<Group>& groups) {
  std::map<std::string, std::size_t> firsts;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (const std::string trait = groups[i].kind.empty() ? trait_of(i) : ""; !trait.empty()) {
      if (const auto [first, is_new] = firsts.emplace(trait, i); !is_new) {
        groups[i] = groups[first->second] = {kind, first->second};
      }
    }
  }
}

}  // namespace

std::vector<std::vector<Group>> form_groups(const Ledger& ledger, const ClassResults& results,
                                            AnswerHashes& answers) {
  read_missing(ledger, results, answers);
  std::vector groups(ledger.parts.size(), std::vector<Group>(ledger.students.size()));
  for (std::size_t part = 0; part < groups.size(); ++part) {
    const auto repair = [&](std::size_t i) {
      const auto& found = results.students[i].parts[part].repair;
      return found ? edits_in(found->diff) : "";
    };
    const auto wrong_answers = [&](std::size_t i) {
      const auto& run = ledger.students[i].run;
      const std::uint64_t hash =
          run && !ledger.parts[part].is_added() ? answers.at(run->key).at(part) : 0;
      return hash == 0 ? "" : std::to_string(hash);
    };
    const auto team = [&](std::size_t i) {
      const LedgerEntry& entry = ledger.students[i];
      return entry.group.empty() ? ""
                                 : entry.group + "\n" + entry.files_of(ledger.parts[part].exercise);
    };
    const auto no_code = [&](std::size_t i) {
      const bool lacks_code = ledger.students[i].files_of(ledger.parts[part].exercise).empty();
      return lacks_code && results.students[i].parts[part].automatic ? "none" : "";
    };
    group_by("repair", repair, groups[part]);
    group_by("answers", wrong_answers, groups[part]);
    group_by("no_code", no_code, groups[part]);
    group_by("team", team, groups[part]);
  }
  return groups;
}

}  // namespace grader::review
