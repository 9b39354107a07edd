#include <set>

#include "grader/output/pages/views.hpp"

namespace grader::pages {
namespace {

/// A concern starts folded once the list passes this many lines, so that the marks stay in sight.
constexpr std::size_t max_details_unfolded = 6;

View concern_view(const ClassResults& results, const Concern& concern, bool is_open) {
  View::List details;
  for (const auto& [detail, students] : concern.details) {
    details.push_back(combined(prose_view(detail.first),
                               {{"people", people_view(results, students, detail.second)}}));
  }
  return {{"kind", concern.kind},
          {"concern", say({"report.review." + concern.kind})},
          {"advice", say({"report.advice." + concern.kind})},
          {"count", concern.students.size()},
          {"needs_action", concern.needs_action},
          {"is_open", is_open},
          {"details", std::move(details)}};
}

/// One line that says whether the marks are ready to publish. Empty if only warnings remain.
std::string headline(const std::vector<Concern>& queue, bool has_warnings) {
  std::set<std::size_t> waiting;
  for (const Concern& concern : queue) {
    if (concern.needs_action) {
      waiting.insert(concern.students.begin(), concern.students.end());
    }
  }
  if (waiting.empty()) {
    return has_warnings ? "" : say({"report.headline.clear"});
  }
  return say(counted("report.headline.waiting", waiting.size()));
}

}  // namespace

View report_view(const ClassResults& results, const ClassFindings& findings) {
  View::List warnings = warnings_view(results, findings);
  View::List concerns;
  std::size_t lines = 0;
  for (const Concern& concern : findings.concerns) {
    lines += concern.details.size();
    const bool is_open =
        lines <= max_details_unfolded && (concern.needs_action || warnings.empty());
    concerns.push_back(concern_view(results, concern, is_open));
  }
  return {{"assignment", results.assignment},
          {"max", results.max},
          {"class_size", counted("report.students", results.students.size())},
          {"headline", headline(findings.concerns, !warnings.empty())},
          {"warnings", std::move(warnings)},
          {"concerns", std::move(concerns)},
          {"spread", spread_view(results)},
          {"marks", marks_view(results, findings.concerns)},
          {"repairs", proposals_view(results)},
          {"has_similar_page", results.has_similar_page},
          {"clusters", clusters_view(results, findings.clusters)},
          {"has_smallest", !findings.counterexamples.empty()},
          {"smallest", clusters_view(results, findings.counterexamples)},
          {"checked_parts", checks_view(results, findings)}};
}

}  // namespace grader::pages
