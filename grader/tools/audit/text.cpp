#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/feedback.hpp"
#include "grader/tools/audit/output.hpp"
#include "grader/tools/audit/passages.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::audit {
namespace {

constexpr std::size_t max_doubts_shown = 10;

std::string free_marks_line(const FreeMarks& marks, std::size_t width, const Style& style) {
  const std::string name = padded(printable_line(marks.part->name), width);
  if (!marks.is_built) {
    return fmt::format("{} {}  {}", style.notice("?"), name, say({"audit.not_built"}));
  }
  std::vector<std::string> remarks;
  if (marks.best != Fraction()) {
    remarks.push_back(description_of(marks.best_stubs));
  }
  if (marks.is_rightly_constant) {
    remarks.push_back(say({"audit.rightly_constant"}));
  }
  return fmt::format("{} {} {:>6}%  {}", sign(!marks.is_too_much(), style), name,
                     (marks.best * Fraction(100, 1)).nearest().text(), join(remarks, "; "));
}

std::string free_marks_text(const std::vector<FreeMarks>& all, const Style& style) {
  if (all.empty()) {
    return "";
  }
  std::size_t width = 0;
  for (const FreeMarks& marks : all) {
    width = std::max(width, display_width(printable_line(marks.part->name)));
  }
  const bool is_good = std::ranges::none_of(all, &FreeMarks::is_too_much);
  std::string text = heading(is_good, {"audit.free_marks"}, style) + "\n";
  for (const FreeMarks& marks : all) {
    text += fmt::format("  {}\n", trim(free_marks_line(marks, width, style)));
  }
  return is_good ? text : text + paragraph({"audit.free_marks_advice"}, 2);
}

std::string doubt_text(const Doubt& doubt, const Style& style) {
  constexpr std::array keys = {"audit.flaky", "audit.disagreement", "audit.failure"};

  const Message claim{keys.at(static_cast<std::size_t>(doubt.kind)),
                      {{"part", doubt.part->name},
                       {"language", doubt.language->name},
                       {"failures", std::to_string(doubt.failures)},
                       {"runs", std::to_string(doubt.runs)}}};
  const auto* outcome = std::get_if<Outcome>(&doubt.first_failure);
  return heading(false, claim, style) +
         (outcome != nullptr ? show_failure(evidence_of(*outcome), style)
                             : wrapped(say(std::get<Finding>(doubt.first_failure).message), 2));
}

std::string references_text(const Audit& audit, const Style& style) {
  const auto& [main, python] = audit.references;
  const auto& doubts = audit.doubts;
  if (doubts.empty() && audit.divergences.empty() && !main.sources.empty()) {
    const char* key = python.sources.empty() ? "audit.steady" : "audit.agree";
    return heading(true, {key, {{"runs", std::to_string(audit.runs)}}}, style);
  }
  std::string text;
  for (std::size_t index = 0; index < std::min(doubts.size(), max_doubts_shown); ++index) {
    text += doubt_text(doubts[index], style);
  }
  if (doubts.size() > max_doubts_shown) {
    text +=
        paragraph({"audit.more", {{"count", std::to_string(doubts.size() - max_doubts_shown)}}});
  }
  if (std::ranges::any_of(doubts, &Doubt::is_in_main) && !audit.results.empty()) {
    text += paragraph({"audit.set_aside"});
  }
  for (const auto& [part, input] : audit.divergences) {
    text += heading(false, {"audit.divergence", {{"part", part->name}}}, style) +
            example_text({"audit.divergence_input"}, input);
  }
  return text;
}

}  // namespace

std::string audit_text(const Audit& audit, const Style& style) {
  std::string text = audit.public_only ? paragraph({"audit.public_only"}) : "";
  for (const Message& note : audit.notes) {
    text += paragraph(note);
  }
  text += mutants_text(audit, style) + free_marks_text(audit.free_marks, style) +
          references_text(audit, style);
  return text.erase(0, 1);
}

}  // namespace grader::audit
