#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/tools/similar/findings.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::similar {
namespace {

using pages::View;

constexpr std::size_t max_pairs_printed = 20;
constexpr std::size_t max_clusters_printed = 5;
constexpr std::size_t max_answer_bytes = 400;

/// How many students have each highest score, with a line at `marked`. The chart is 400 by 50.
View chart_of(const Ranking& ranking, double marked) {
  std::array<std::size_t, 20> counts{};
  for (const double score : ranking.highest) {
    ++counts[std::min(static_cast<std::size_t>(score * counts.size()), counts.size() - 1)];
  }
  View::List bars;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) {
      const std::size_t height = 2 + 48 * counts[i] / std::ranges::max(counts);
      bars.push_back({{"x", 20 * i}, {"y", 50 - height}, {"height", height}, {"count", counts[i]}});
    }
  }
  return {{"bars", bars}, {"marked", fmt::format("{:.0f}", 400 * marked)}};
}

View view_of(const SharedAnswer& answer, std::size_t works) {
  FailureView failure = describe(answer.check);
  if (failure.comparison) {
    failure.texts.insert(failure.texts.end(),
                         {failure.comparison->wanted, failure.comparison->got});
  }
  View::List texts;
  for (const FailureView::Text& each : failure.texts) {
    texts.push_back({{"label", each.label}, {"text", abbreviate(each.text, max_answer_bytes)}});
  }
  return {{"place", failure.place},
          {"call", abbreviate(failure.call, max_answer_bytes)},
          {"is_hidden", answer.check.step.hidden},
          {"texts", texts},
          {"givers",
           say({"similar.givers",
                {{"count", std::to_string(answer.givers)}, {"works", std::to_string(works)}}})}};
}

View view_of(const ListedPair& pair, const ExerciseFindings& found, const std::string& id) {
  const std::vector<double>& highest = found.ranking.highest;
  const std::string a = found.corpus->works[pair.a].label();
  const std::string b = found.corpus->works[pair.b].label();
  const auto as_high = highest.end() - std::ranges::lower_bound(highest, pair.score);
  View::List answers;
  for (const SharedAnswer& answer : pair.answers) {
    answers.push_back(view_of(answer, highest.size()));
  }
  View view{{"id", id},
            {"a", a},
            {"b", b},
            {"score", score_text(pair.score)},
            {"stands_out", pair.stands_out},
            {"answer_count", pair.answer_count == 0 ? "" : std::to_string(pair.answer_count)},
            {"has_code", pair.code.has_value()}};
  if (pair.code) {
    view.add("standing", say({"similar.standing",
                              {{"a", a},
                               {"b", b},
                               {"share_a", fmt::format("{:.0f}", 100 * pair.share_of_a)},
                               {"share_b", fmt::format("{:.0f}", 100 * pair.share_of_b)},
                               {"count", std::to_string(as_high)},
                               {"works", std::to_string(highest.size())},
                               {"median", score_text(highest[highest.size() / 2])}}}))
        .add("chart", chart_of(found.ranking, pair.score))
        .add("answers", std::move(answers))
        .add("rows", *pair.code);
  }
  return view;
}

View::List views_of(const std::vector<std::string>& sentences) {
  View::List views;
  for (const std::string& sentence : sentences) {
    views.push_back({{"sentence", sentence}});
  }
  return views;
}

std::string unlisted_text(std::size_t count) {
  return count == 0 ? "" : say(counted("similar.unlisted", count));
}

}  // namespace

std::string findings_json(const std::vector<ExerciseFindings>& findings) {
  const auto quoted = [](const std::string& text) { return json_line(nlohmann::json(text)); };
  std::multimap<double, std::string, std::greater<>> lines;
  for (const ExerciseFindings& found : findings) {
    if (found.is_together) {
      continue;
    }
    for (const Pair& pair : found.ranking.pairs) {
      for (const StudentIdentity& a : found.corpus->works[pair.a].owners) {
        for (const StudentIdentity& b : found.corpus->works[pair.b].owners) {
          lines.emplace(
              pair.score,
              fmt::format(R"({{"a": {}, "b": {}, "exercise": {}, "score": {:.6f}}})", quoted(a.id),
                          quoted(b.id), quoted(found.corpus->exercise), pair.score));
        }
      }
    }
  }
  std::string text;
  for (const auto& [score, line] : lines) {
    text += (text.empty() ? "\n  " : ",\n  ") + line;
  }
  return "{\"pairs\": [" + text + "\n]}\n";
}

std::string findings_text(const std::vector<ExerciseFindings>& findings, const Style& style) {
  std::string text;
  for (const ExerciseFindings& found : findings) {
    const Corpus& corpus = *found.corpus;
    text += found.heading().empty() ? "" : style.strong(printable_line(found.heading())) + "\n";
    text += wrapped(found.summary(), 0);
    std::size_t left = found.unlisted;
    bool is_flagging = true;
    for (std::size_t i = 0; i < found.listed.size(); ++i) {
      const ListedPair& pair = found.listed[i];
      if (i >= max_pairs_printed) {
        left += pair.stands_out ? 1 : 0;
        continue;
      }
      if (std::exchange(is_flagging, pair.stands_out) && !pair.stands_out) {
        text += style.faint(say({"similar.others"})) + "\n";
      }
      const std::string score = score_text(pair.score);
      text += fmt::format("  {}  {} · {}", pair.stands_out ? style.notice(score) : score,
                          corpus.works[pair.a].label(), corpus.works[pair.b].label());
      text += pair.answer_count == 0
                  ? "\n"
                  : fmt::format("  ({}: {})\n", say({"similar.answers"}), pair.answer_count);
    }
    text += left == 0 ? "" : wrapped(unlisted_text(left), 2);
    const std::vector<std::string> clusters = found.clusters();
    for (std::size_t i = 0; i < std::min(clusters.size(), max_clusters_printed); ++i) {
      text += wrapped(abbreviate(clusters[i], 4 * Style::columns), 0);
    }
    text += "\n";
  }
  return text + wrapped(say({"similar.caution"}), 0);
}

std::string findings_page(const CollectedCode& collection,
                          const std::vector<ExerciseFindings>& findings) {
  View::List exercises;
  std::size_t number = 0;
  for (const ExerciseFindings& found : findings) {
    View::List pairs;
    for (const ListedPair& pair : found.listed) {
      pairs.push_back(view_of(pair, found, fmt::format("pair-{}", ++number)));
    }
    exercises
        .emplace_back(View{
            {"exercise", found.heading()},
            {"summary", found.summary()},
            {"has_pairs", !found.listed.empty()},
            {"has_answers", std::ranges::any_of(found.listed, &ListedPair::answer_count)},
            {"chart", chart_of(found.ranking, found.ranking.threshold)},
            {"clusters", views_of(found.clusters())},
            {"unlisted", unlisted_text(found.unlisted)},
            {"lacks_code",
             std::ranges::any_of(found.listed, [](const ListedPair& pair) { return !pair.code; })}})
        .add("pairs", std::move(pairs));
  }
  std::vector<std::string> warnings(collection.warnings.size());
  std::ranges::transform(collection.warnings, warnings.begin(), say);
  View page{{"language", language()},
            {"title", collection.title},
            {"has_warnings", !warnings.empty()},
            {"warnings", views_of(warnings)}};
  return pages::render("similar", page.add("exercises", std::move(exercises)));
}

bool is_findings_page(std::string_view text) {
  return text.substr(0, 200).find(R"(<meta name="generator" content="grader similar">)") !=
         std::string_view::npos;
}

}  // namespace grader::similar
