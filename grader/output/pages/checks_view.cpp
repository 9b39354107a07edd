#include <fmt/format.h>

#include <array>

#include "grader/feedback/failure_view.hpp"
#include "grader/output/pages/views.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

constexpr std::size_t max_call_bytes = 200;

/// The view of one failure, with the students who share it.
View shared_failure(const ClassResults& results, const CheckEvidence& example,
                    const Students& students, std::size_t part) {
  return combined(failure_view(example), {{"part", results.parts[part].name},
                                          {"how_many", counted("report.students", students.size())},
                                          {"people", people_view(results, students, part)}});
}

std::string figure(double value) {
  const std::string text = fmt::format("{:.2f}", value);
  if (text == "-0.00") {
    return "0.00";
  }
  return text.starts_with('-') ? "−" + text.substr(1) : text;
}

View discrimination_view(const Discrimination& discrimination) {
  constexpr std::array readings = {"too_few", "all_passed", "all_failed", "reversed",
                                   "unclear", "weak",       "good"};
  const char* reading = readings.at(static_cast<std::size_t>(discrimination.reading));
  View view{{"reading", reading}, {"words", say({fmt::format("report.reading.{}", reading)})}};
  if (const auto& estimate = discrimination.estimate) {
    view.add("r", figure(estimate->r))
        .add("interval", say({"report.interval",
                              {{"low", figure(estimate->low)}, {"high", figure(estimate->high)}}}));
  }
  return view;
}

View check_view(const ClassResults& results, const CheckSummary& check, std::size_t index) {
  const auto way_view = [&](const SharedFailure& way) {
    return shared_failure(results, way.example, way.students, check.part);
  };
  const auto& estimate = check.discrimination.estimate;
  return {{"anchor", fmt::format("check-{}", index + 1)},
          {"check", abbreviate(call_of(check.step), max_call_bytes)},
          {"check_place", place_of(check.file, check.step)},
          {"check_is_hidden", check.step.hidden},
          {"is_suspect", check.is_suspect},
          {"rate", percentage(check.passed, check.given)},
          {"passed", some_of("page.some_of", check.passed, check.given)},
          {"discrimination", discrimination_view(check.discrimination)},
          {"separation", estimate ? fmt::format("{:.4f}", estimate->r) : ""},
          {"ways", list_of(check.ways, way_view)},
          {"other_ways", if_any("report.other_ways", check.others.size())},
          {"people", people_view(results, check.others, check.part)}};
}

View warning_view(const ClassResults& results, const CheckSummary& check) {
  const SharedFailure& way = check.ways.front();
  const Message headline = way.was_run
                               ? some_of("report.warning.answer", way.students.size(), check.run)
                               : some_of("report.warning.file", way.students.size(), check.given);
  return combined(shared_failure(results, way.example, way.students, check.part),
                  {{"headline", headline}});
}

}  // namespace

View::List warnings_view(const ClassResults& results, const ClassFindings& findings) {
  std::vector<View::List> by_part(results.parts.size());
  for (const CheckSummary& check : findings.checks) {
    if (check.is_suspect && !check.echoes_another) {
      by_part[check.part].push_back(warning_view(results, check));
    }
  }
  View::List warnings;
  for (std::size_t i = 0; i < by_part.size(); ++i) {
    if (View::List& all = by_part[i]; !all.empty()) {
      warnings.push_back({{"part", results.parts[i].name},
                          {"is_open", warnings.empty()},
                          {"first", all.front()},
                          {"how_many_more", if_any("report.warning.more", all.size() - 1)},
                          {"more", View::List(all.begin() + 1, all.end())}});
    }
  }
  return warnings;
}

View::List clusters_view(const ClassResults& results, const std::vector<Cluster>& clusters) {
  return list_of(clusters, [&](const Cluster& cluster) {
    return combined(shared_failure(results, cluster.example, cluster.students, cluster.part),
                    {{"extent", if_any("report.cluster.extent", cluster.checks)}});
  });
}

View::List checks_view(const ClassResults& results, const ClassFindings& findings) {
  std::vector<View::List> by_part(results.parts.size());
  for (std::size_t i = 0; i < findings.checks.size(); ++i) {
    by_part[findings.checks[i].part].push_back(check_view(results, findings.checks[i], i));
  }
  View::List parts;
  for (std::size_t i = 0; i < by_part.size(); ++i) {
    if (!by_part[i].empty()) {
      parts.push_back({{"part", results.parts[i].name}, {"checks", std::move(by_part[i])}});
    }
  }
  return parts;
}

}  // namespace grader::pages
