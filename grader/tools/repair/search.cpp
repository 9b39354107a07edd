#include "grader/tools/repair/search.hpp"

#include <algorithm>
#include <span>

#include "grader/lang/support.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

using EditList = std::vector<const Correction*>;

constexpr std::size_t max_first_edits = 3;    ///< Each is searched for a second edit.
constexpr std::size_t max_paired_edits = 20;  ///< These likeliest edits are tried in all pairs.
constexpr std::size_t max_second_edits = 250;
constexpr std::size_t max_alike_pairs = 200;
constexpr int max_alike_rarity = 3;

/// The words and numbers in the answers that a part's checks expect. Any code has a use for 0
/// and 1.
std::set<std::string> expected_words(const Assignment& assignment, const Part& part) {
  constexpr std::size_t max_answer_bytes = 4096;
  std::set<std::string> words;
  for (const Step& step : assignment.checks_of(part)) {
    std::string text =
        step.want + " " + step.source.substr(std::min(step.source.find("=="), step.source.size()));
    if (step.standalone) {  // A test's assertions are in its code.
      for (const fs::path& file : {step.standalone->answer, step.standalone->code}) {
        if (!file.empty() && (step.is_in_code() || fs::file_size(file) <= max_answer_bytes)) {
          text += " " + read_file(file);
        }
      }
    }
    std::ranges::replace_if(
        text, [](char byte) { return !is_name_letter(byte) && byte != '.'; }, ' ');
    for (const std::string_view word : split(text, ' ')) {
      words.emplace(word);
      words.emplace(word.substr(0, word.find_last_not_of('.') + 1));
      words.emplace(word.substr(0, word.rfind(".0")));
    }
  }
  for (const char* common : {"", "0", "1"}) {
    words.erase(common);
  }
  return words;
}

class Search {
 public:
  Search(const StudentPart& original, const std::map<std::string, Fraction>& shares)
      : original_(original),
        assignment_(original.judge.tools().assignment()),
        shares_(shares),
        expected_(expected_words(assignment_, original.part)) {}

  /// Searches from code that has had `edits_made` edits.
  std::optional<Repaired> from(const std::vector<SourceFile>& files, int edits_made) {
    const Submission submission = original_.with_files(files);
    const StudentPart subject{original_.judge, original_.part, submission};
    const PartOutcomes before =
        subject.judge.screen(subject.judge.prepare(submission), subject.part, {});
    const auto failure = first_failure(before);
    const FailingCode code{subject.source(), assignment_.exercise_of(subject.part), subject.part,
                           failure ? &failure->attempt : nullptr};
    const auto space = code.source.language.support().edit_space(code, subject.judge.tools());
    Screen screen(subject, *space, before, budget_);
    if (screen.is_broken_by_sharing()) {
      space->stop_sharing();
    }
    const Round round{files, *space, screen, edits_made};

    const EditList ranked = rank(round);
    std::multimap<Screen::ScreenResult, const Correction*, std::greater<>> promising;
    for (const Correction* edit : ranked) {
      const Screen::ScreenResult result = screened(round, {edit});
      if (auto found =
              result == Screen::ScreenResult::passed ? confirmed(round, {edit}) : std::nullopt) {
        return found;
      }
      if (result == Screen::ScreenResult::changed || result == Screen::ScreenResult::improved) {
        promising.emplace(result, edit);
      }
    }
    if (edits_made > 0) {
      return std::nullopt;
    }
    EditList firsts;
    for (auto each = promising.begin(); each != promising.end() && firsts.size() < max_first_edits;
         ++each) {
      firsts.push_back(each->second);
    }
    for (const EditList& pair : pairs_of(ranked, firsts, round)) {
      if (auto found = screened(round, pair) == Screen::ScreenResult::passed
                           ? confirmed(round, pair)
                           : std::nullopt) {
        return found;
      }
    }
    // A new search finds what no pair in one build can: a second edit of the same statement, or of
    // code that did not run before.
    for (const Correction* first : firsts) {
      const bool is_paired = first->site && first != firsts.front();
      if (auto found =
              budget_.is_spent() || is_paired ? std::nullopt : from(corrected(files, {first}), 1)) {
        return found;
      }
    }
    return std::nullopt;
  }

 private:
  /// The search among the corrections of one version of the code.
  struct Round {
    const std::vector<SourceFile>& files;
    const EditSpace& space;
    Screen& screen;
    int edits_made;
  };

  bool writes_answer(const Correction& edit) const {
    return expected_.contains(edit.constant.substr(edit.constant.starts_with('-') ? 1 : 0));
  }

  /// The edits that could change the failing check, the likeliest first.
  EditList rank(const Round& round) {
    std::map<std::size_t, Screen::Blame> blames;
    std::multimap<int, const Correction*> by_rarity;
    for (const Correction& edit : round.space.corrections()) {
      if (edit.site && !blames.contains(*edit.site)) {
        blames[*edit.site] = budget_.is_spent() || budget_.probes-- <= 0
                                 ? Screen::Blame::none
                                 : round.screen.blame_of(*edit.site);
      }
      const Screen::Blame blame = edit.site ? blames[*edit.site] : Screen::Blame::shared;
      if (blame != Screen::Blame::none && !writes_answer(edit)) {
        by_rarity.emplace(2 * edit.rarity - (blame == Screen::Blame::exclusive ? 3 : 0), &edit);
      }
    }
    EditList ranked;
    for (const auto& [rarity, edit] : by_rarity) {
      ranked.push_back(edit);
    }
    ranked.resize(
        std::min(ranked.size(), round.edits_made == 0 ? max_corrections : max_second_edits));
    return ranked;
  }

  /// The same mistake made twice, an edit that helped with any other, and two of the likeliest.
  std::vector<EditList> pairs_of(const EditList& ranked, const EditList& firsts,
                                 const Round& round) const {
    const auto replaced = [&](const Correction& edit) {
      return std::string_view(round.files[edit.file].text).substr(edit.offset, edit.length);
    };
    std::vector<EditList> pairs;
    std::set<std::set<const Correction*>> seen;
    const auto add = [&](const Correction* one, const Correction* other) {
      if (!one->overlaps(*other) && !writes_answer(*other) && seen.insert({one, other}).second) {
        pairs.push_back({one, other});
      }
    };
    for (const Correction* one : ranked) {
      for (const Correction& other : round.space.corrections()) {
        const bool is_alike = (one->text == other.text && replaced(*one) == replaced(other)) ||
                              (one->text == replaced(other) && replaced(*one) == other.text);
        if (is_alike && one->rarity <= max_alike_rarity && pairs.size() < max_alike_pairs) {
          add(one, &other);
        }
      }
    }
    const auto add_shared = [&](const Correction* one, std::size_t count) {
      for (const Correction* other : std::span(ranked).first(std::min(count, ranked.size()))) {
        if (!round.space.needs_build({{one, other}})) {
          add(one, other);
        }
      }
    };
    for (const Correction* first : firsts) {
      add_shared(first, max_second_edits);
    }
    for (std::size_t i = 0; i < std::min(ranked.size(), max_paired_edits); ++i) {
      add_shared(ranked[i], i);
    }
    return pairs;
  }

  Screen::ScreenResult screened(const Round& round, const EditList& edits) {
    if (budget_.is_spent()) {
      return Screen::ScreenResult::failed;
    }
    if (round.space.needs_build({edits})) {
      const bool may_check = round.space.has_error() && edits.size() == 1;
      if (budget_.builds <= 0 ||
          (round.space.has_error() &&
           (!may_check || budget_.syntax_checks-- <= 0 || round.space.is_futile(*edits.front())))) {
        return Screen::ScreenResult::failed;
      }
      --budget_.builds;
    }
    return round.screen.run(edits);
  }

  /// Grades the edited files in the ordinary way.
  std::optional<Repaired> confirmed(const Round& round, const EditList& edits) {
    --budget_.gradings;
    Repaired repaired{corrected(round.files, edits),
                      round.edits_made + static_cast<int>(edits.size())};
    const Submission submission = original_.with_files(repaired.files);
    Judge& judge = original_.judge;
    const Part& part = original_.part;
    const Tally own = tally(judge.judge(submission, {part.name}).parts.front());
    if (own.share < Fraction(1, 1) || own.passed < own.checks || own.question ||
        (assignment_.reference && !judge.agrees_with_reference(submission, part))) {
      return std::nullopt;
    }
    Judge::PartNames others;
    for (const auto& [name, share] : shares_) {
      if (name != part.name && Fraction() < share) {
        others.insert(name);
      }
    }
    const auto is_worse = [&](const PartOutcomes& other) {
      return tally(other).share < shares_.at(other.part->name);
    };
    if (!others.empty() && std::ranges::any_of(judge.judge(submission, others).parts, is_worse)) {
      return std::nullopt;
    }
    return repaired;
  }

  const StudentPart& original_;
  const Assignment& assignment_;
  const std::map<std::string, Fraction>& shares_;
  std::set<std::string> expected_;
  SearchBudget budget_;
};

}  // namespace

std::optional<Repaired> find_repair(const StudentPart& subject,
                                    const std::map<std::string, Fraction>& shares) {
  return Search(subject, shares).from(subject.source().files, 0);
}

}  // namespace grader::repair
