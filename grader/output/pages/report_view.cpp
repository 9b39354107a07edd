#include "grader/output/pages/report_view.hpp"

#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/checks_view.hpp"
#include "grader/output/pages/marks_view.hpp"
#include "grader/output/pages/prose_view.hpp"
#include "grader/output/pages/repair_view.hpp"
#include "grader/output/pages/review.hpp"
#include "grader/output/pages/wording.hpp"

namespace grader::pages {
namespace {

/// A concern starts folded once the list passes this many lines, so that the marks stay in sight.
constexpr std::size_t max_details_unfolded = 6;

View concern_view(const ClassResults& results, const Concern& concern, bool is_open) {
  View::List details;
  for (const auto& [detail, students] : concern.details) {
    details.push_back(prose_view(detail.first));
    details.back().add("people", people_view(results, students, detail.second));
  }
  View view{{"kind", concern.kind},
            {"concern", say({"report.review." + concern.kind})},
            {"advice", say({"report.advice." + concern.kind})},
            {"count", concern.students.size()},
            {"needs_action", concern.needs_action},
            {"is_open", is_open}};
  view.add("details", std::move(details));
  return view;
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
  return counted("report.headline.waiting", waiting.size());
}

}  // namespace

View report_view(const ClassResults& results, const Findings& findings) {
  const std::vector<Concern> queue = review_queue(results, findings.incidents);
  View::List warnings = warnings_view(results, findings);
  View::List concerns;
  std::size_t lines = 0;
  for (const Concern& concern : queue) {
    lines += concern.details.size();
    const bool is_open =
        lines <= max_details_unfolded && (concern.needs_action || warnings.empty());
    concerns.push_back(concern_view(results, concern, is_open));
  }
  View view{{"assignment", results.assignment},
            {"max", results.max.text()},
            {"class_size", counted("report.students", results.students.size())},
            {"headline", headline(queue, !warnings.empty())}};
  view.add("warnings", std::move(warnings))
      .add("concerns", std::move(concerns))
      .add("spread", spread_view(results))
      .add("marks", marks_view(results, queue))
      .add("repairs", proposals_view(results))
      .add("has_similar_page", results.has_similar_page)
      .add("clusters", clusters_view(results, findings))
      .add("has_smallest", !findings.counterexamples.empty())
      .add("smallest", counterexamples_view(results, findings))
      .add("checked_parts", checks_view(results, findings));
  return view;
}

}  // namespace grader::pages
