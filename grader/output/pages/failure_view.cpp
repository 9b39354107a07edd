#include <algorithm>

#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/output/pages/comparison.hpp"
#include "grader/output/pages/views.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

using Kind = LineDiff::Row::Kind;

constexpr std::size_t max_failures = 10;
constexpr std::size_t max_block_lines = 16;
constexpr std::size_t max_line_bytes = 600;

std::string excerpt(std::string_view text) {
  const auto all = lines_of(text);
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < std::min(all.size(), max_block_lines); ++i) {
    lines.push_back(abbreviate(all[i], max_line_bytes));
  }
  if (all.size() > lines.size()) {
    lines.push_back(say(counted("page.more_lines", all.size() - lines.size())));
  }
  return join(lines, "\n");
}

View::List steps_view(const FailureView& failure) {
  View::List steps;
  for (const std::string& earlier : failure.context) {
    steps.push_back({{"call", excerpt(earlier)}, {"is_context", true}});
  }
  steps.push_back({{"call", excerpt(failure.call)}, {"is_run", failure.is_named}});
  return steps;
}

View::List blocks_view(const FailureView& failure) {
  View::List blocks;
  for (const auto& [label, text] : failure.texts) {
    if (!text.empty()) {
      blocks.push_back({{"label", label}, {"text", excerpt(text)}});
    }
  }
  return blocks;
}

View line_view(const ShownLine& line) {
  if (line.number == 0) {
    return false;
  }
  return {{"number", line.number},
          {"before", line.before},
          {"changed", line.changed},
          {"after", line.after},
          {"is_empty", line.before.empty() && line.changed.empty() && line.after.empty()}};
}

View comparison_view(const FailureView& failure) {
  const auto& [wanted, got] = *failure.comparison;
  const LineDiff comparison = compare(wanted.text, got.text);
  View::List rows;
  for (const auto& row : comparison.rows) {
    rows.push_back({{"gap", if_any("page.gap", row.left_out)},
                    {"differs", row.kind == Kind::different},
                    {"wanted", line_view(row.wanted)},
                    {"got", line_view(row.got)}});
  }
  return {{"wanted_label", wanted.label},
          {"got_label", got.label},
          {"is_of_sides", !failure.relation.empty()},
          {"is_one_line", rows.size() == 1},
          {"last_newline", comparison.only_last_newline_differs},
          {"rows", std::move(rows)}};
}

}  // namespace

View failure_view(const CheckEvidence& check) {
  const FailureView failure = describe(check);
  std::vector<std::string> told = failure.causes;
  if (!failure.relation.empty()) {
    told.insert(told.begin(), failure.relation + ".");
  }
  told.insert(told.end(), failure.hints.begin(), failure.hints.end());
  const bool has_run = was_run(check);
  return {{"place", failure.place},
          {"is_hidden", culprit(check).hidden},
          {"verdict", words_for(check.verdict)},
          {"has_earlier", has_run && !failure.earlier.empty()},
          {"earlier", list_of(failure.earlier, excerpt)},
          {"steps", has_run ? steps_view(failure) : View::List()},
          {"blocks", has_run ? blocks_view(failure) : View::List()},
          {"comparison", failure.comparison ? comparison_view(failure) : View()},
          // A whole program's output may be an excerpt, and then its remark gives the line.
          {"is_numbered", !check.failure->remark},
          {"sentences", list_of(told, prose_view)},
          {"stderr", excerpt(failure.standard_error)}};
}

View failures_view(const std::vector<CheckEvidence>& failures) {
  const FailureList list = list_failures(failures, max_failures);
  const auto entry_view = [](const FailureList::ShownFailure& entry) {
    return combined(failure_view(*entry.check),
                    {{"dependents", if_any("page.dependents", entry.dependents)}});
  };
  return {{"failures", list_of(list.shown, entry_view)},
          {"more_failures", if_any("page.more_failures", list.steps_left_out)}};
}

}  // namespace grader::pages
