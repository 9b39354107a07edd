#include "grader/output/pages/failure_view.hpp"

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/output/pages/comparison.hpp"
#include "grader/output/pages/prose_view.hpp"
#include "grader/output/pages/wording.hpp"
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
    lines.push_back(counted("page.more_lines", all.size() - lines.size()));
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
    rows.push_back({{"gap", row.kind == Kind::gap ? counted("page.gap", row.left_out) : ""},
                    {"differs", row.kind == Kind::different},
                    {"wanted", line_view(row.wanted)},
                    {"got", line_view(row.got)}});
  }
  View view{{"wanted_label", wanted.label},
            {"got_label", got.label},
            {"is_of_sides", !failure.relation.empty()},
            {"is_one_line", rows.size() == 1},
            {"last_newline", comparison.only_last_newline_differs}};
  view.add("rows", std::move(rows));
  return view;
}

}  // namespace

View failure_view(const CheckEvidence& check) {
  const FailureView failure = describe(check);
  View::List sentences;
  if (!failure.relation.empty()) {
    sentences.push_back(prose_view(failure.relation + "."));
  }
  for (const auto* some : {&failure.causes, &failure.hints}) {
    std::ranges::transform(*some, std::back_inserter(sentences), prose_view);
  }
  View view{{"place", failure.place},
            {"is_hidden", culprit(check).hidden},
            {"verdict", words_for(check.verdict)},
            // A whole program's output may be an excerpt, and then its remark gives the line.
            {"is_numbered", !check.failure->remark},
            {"stderr", excerpt(failure.standard_error)}};
  view.add("steps", was_run(check) ? steps_view(failure) : View::List())
      .add("blocks", was_run(check) ? blocks_view(failure) : View::List())
      .add("comparison", failure.comparison ? comparison_view(failure) : View())
      .add("sentences", std::move(sentences));
  if (was_run(check) && !failure.earlier.empty()) {
    View::List earlier;
    std::ranges::transform(failure.earlier, std::back_inserter(earlier), excerpt);
    view.add("has_earlier", true).add("earlier", std::move(earlier));
  }
  return view;
}

View failures_view(const std::vector<CheckEvidence>& failures) {
  const FailureList list = list_failures(failures, max_failures);
  View::List shown;
  for (const FailureList::Entry& entry : list.shown) {
    shown.push_back(failure_view(*entry.check));
    shown.back().add("dependents",
                     entry.dependents > 0 ? counted("page.dependents", entry.dependents) : "");
  }
  const std::size_t left_out = list.steps_left_out;
  View view{{"more_failures", left_out > 0 ? counted("page.more_failures", left_out) : ""}};
  view.add("failures", std::move(shown));
  return view;
}

}  // namespace grader::pages
