#include "grader/output/pages/failure_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/check_facts.hpp"
#include "grader/output/pages/comparison.hpp"
#include "grader/output/pages/wording.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

using Kind = LineDiff::Row::Kind;

constexpr std::size_t max_context_steps = 8;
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

View block(const std::string& label_key, std::string_view text) {
  return {{"label", say({label_key})}, {"text", excerpt(text)}};
}

View::List steps_view(const CheckEvidence& check) {
  const auto& context = check.failure->context;
  const std::size_t left_out = context.size() - std::min(context.size(), max_context_steps);
  View::List steps;
  if (left_out > 0) {
    steps.push_back({{"call", "…"}, {"is_context", true}});
  }
  for (std::size_t i = left_out; i < context.size(); ++i) {
    steps.push_back({{"call", excerpt(call_of(context[i]))}, {"is_context", true}});
  }
  steps.push_back({{"call", excerpt(call_of(culprit(check)))}, {"is_run", !check.input.empty()}});
  return steps;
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

View comparison_view(const std::string& wanted_key, std::string_view wanted,
                     const std::string& got_key, std::string_view got) {
  // Evidence keeps output escaped, so the other side has to be escaped alike.
  const LineDiff comparison = compare(printable(wanted), printable(got));
  View::List rows;
  for (const auto& row : comparison.rows) {
    rows.push_back({{"gap", row.kind == Kind::gap ? counted("page.gap", row.left_out) : ""},
                    {"differs", row.kind == Kind::different},
                    {"wanted", line_view(row.wanted)},
                    {"got", line_view(row.got)}});
  }
  View view{{"wanted_label", say({wanted_key})},
            {"got_label", say({got_key})},
            {"is_one_line", rows.size() == 1},
            {"last_newline", comparison.only_last_newline_differs}};
  view.add("rows", std::move(rows));
  return view;
}

/// What goes under the call: texts that stand alone, then a comparison, then sentences.
struct AnswerView {
  View::List blocks;
  View comparison;
  View::List sentences;
};

AnswerView answer_of(const CheckEvidence& check) {
  const FailureEvidence& failure = *check.failure;
  AnswerView answer;
  if (!check.input.empty()) {
    answer.blocks.push_back(block("page.input", check.input));
  }
  if (failure.stopped || failure.failed_step) {
    if (!failure.failed_step && !failure.expected.empty()) {
      answer.blocks.push_back(block("page.expected", failure.expected));
    }
    if (!failure.got.empty()) {
      answer.blocks.push_back(block(failure.stopped ? "page.printed" : "page.got", failure.got));
    }
  } else if (failure.sides && (failure.got == "True\n" || failure.got == "False\n")) {
    const auto& [left, op, right] = *failure.sides;
    if (op == "==" || op == "!=") {
      answer.comparison = comparison_view("page.left", left, "page.right", right);
      answer.comparison.add("is_of_sides", true);
    } else {
      answer.blocks.push_back(block("page.left", left));
      answer.blocks.push_back(block("page.right", right));
    }
    answer.sentences.emplace_back(
        say({"page.sides", {{"op", op}, {"want", std::string(trim(failure.expected))}}}));
  } else {
    answer.comparison = comparison_view("page.expected", failure.expected, "page.got", failure.got);
  }
  for (const auto& message : {failure.stopped, failure.remark}) {
    if (message) {
      answer.sentences.emplace_back(say(*message));
    }
  }
  for (const Message& hint : failure.hints) {
    answer.sentences.emplace_back(say(hint));
  }
  if (failure.read_input) {
    answer.sentences.emplace_back(say({"failure.input"}));
  }
  return answer;
}

}  // namespace

View failure_view(const CheckEvidence& check) {
  AnswerView answer = answer_of(check);
  View view{{"place", place_of(check.file, culprit(check))},
            {"is_hidden", culprit(check).hidden},
            {"verdict", words_for(check.verdict)},
            // A whole program's output may be an excerpt, and then its remark gives the line.
            {"is_numbered", !check.failure->remark},
            {"stderr", excerpt(check.failure->standard_error)}};
  view.add("steps", was_run(check) ? steps_view(check) : View::List())
      .add("blocks", was_run(check) ? std::move(answer.blocks) : View::List())
      .add("comparison", std::move(answer.comparison))
      .add("sentences", std::move(answer.sentences));
  return view;
}

std::string call_of(const StepQuote& step) {
  std::vector<std::string> lines;
  for (const auto line : lines_of(step.call)) {
    lines.emplace_back(line.substr(0, line.rfind("  # grader:")));
  }
  return join(lines, "\n");
}

std::string place_of(const std::string& file, const StepQuote& step) {
  return step.line > 0 ? fmt::format("{}:{}", file, step.line) : file;
}

}  // namespace grader::pages
