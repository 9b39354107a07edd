#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/feedback.hpp"
#include "grader/tools/audit/output.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::audit {
namespace {

constexpr std::size_t max_items_shown = 10;

/// Starts with a blank line, as a heading does.
std::string paragraph(const Message& message, std::size_t indent = 0) {
  return "\n" + wrapped(say(message), indent);
}

std::string sign(bool is_good, const Style& style) {
  return is_good ? style.good("✓") : style.bad("✗");
}

std::string heading(bool is_good, const Message& message, const Style& style) {
  return "\n" + sign(is_good, style) + wrapped(say(message), 2).substr(1);
}

/// Code for the teacher to copy, which is never wrapped.
std::string quoted_code(std::string_view code) {
  std::string lines;
  for (const auto line : lines_of(code)) {
    lines += "    " + printable_line(line) + "\n";
  }
  return lines;
}

/// Shows an input as a doctest, followed by what the failing code did on it.
std::string example_text(const Message& introduction, const Counterexample& input) {
  constexpr std::size_t max_bytes = 200;
  const std::string got = abbreviate(instead_of(input), max_bytes);
  const char* key = input.stopped ? "audit.stopped" : got.empty() ? "audit.silent" : "audit.got";
  return wrapped(say(introduction), 2) + quoted_code(doctest_of(input)) +
         wrapped(say({key, {{"got", got}}}), 2) +
         (input.may_be_forbidden ? wrapped(say({"smallest.unchecked"}), 2) : "");
}

std::string entry_text(const MutantSignature& mutant, const std::string& reason) {
  auto entry = to_json(mutant);
  entry["reason"] = reason;
  return quoted_code(json_line(entry));
}

std::string diff_text(const Mutant& mutant, const Style& style) {
  const std::string place =
      fmt::format("{}:{}  {}", mutant.signature.file, mutant.line, mutant.signature.definition);
  std::string text = "\n  " + style.strong(printable_line(place)) + "\n";
  for (const std::string& line : mutant.before) {
    text += style.bad("  - " + printable_line(trim(line))) + "\n";
  }
  for (const std::string& line : mutant.after) {
    text += style.good("  + " + printable_line(trim(line))) + "\n";
  }
  return text;
}

std::string count_text(const Audit& audit, const Style& style) {
  const std::size_t total = audit.total();
  const std::size_t caught = audit.count(MutantStatus::caught);
  const auto equivalent = std::ranges::count_if(audit.results, &MutantResult::is_equivalent);
  return heading(caught == total,
                 {"audit.mutants",
                  {{"caught", std::to_string(caught)},
                   {"total", std::to_string(total)},
                   {"percent", std::to_string(total == 0 ? 100 : 100 * caught / total)},
                   {"equivalent", std::to_string(equivalent)},
                   {"uncompilable", std::to_string(audit.count(MutantStatus::uncompilable))}}},
                 style);
}

std::string survivors_text(const Audit& audit, const Style& style) {
  std::string text;
  bool lacks_input = false;
  for (const MutantResult& result : audit.results) {
    if (result.status != MutantStatus::survived) {
      continue;
    }
    text += diff_text(result.mutant, style);
    text += result.input ? example_text({"audit.add_check", {{"part", result.part}}}, *result.input)
                         : wrapped(say({"audit.no_input"}), 2) +
                               style.faint(entry_text(result.mutant.signature, ""));
    lacks_input |= !result.input;
  }
  if (lacks_input) {
    text += paragraph({"audit.no_input_advice"}, 2) +
            quoted_code(R"({"format": 1, "equivalent": [...]})");
  }
  return text.empty() ? "" : paragraph({"audit.survivors"}, 2) + text;
}

std::string equivalents_text(const Audit& audit, const Style& style) {
  std::string text;
  for (const MutantResult& result : audit.results) {
    if (result.is_equivalent()) {
      text += diff_text(result.mutant, style) + wrapped(printable_line(reason_of(result)), 2);
    }
  }
  return text.empty() ? "" : heading(true, {"audit.equivalent"}, style) + text;
}

std::string mutants_text(const Audit& audit, const Style& style) {
  std::string text = audit.results.empty() ? "" : count_text(audit, style);
  text += survivors_text(audit, style) + equivalents_text(audit, style);
  for (const auto& [kind, equivalent] : audit.refuted_equivalents) {
    constexpr std::array keys = {"audit.entry.stale", "audit.entry.caught",
                                 "audit.entry.distinguished"};
    text += heading(false, {keys.at(static_cast<std::size_t>(kind))}, style) +
            entry_text(equivalent.mutant, equivalent.reason);
  }
  return text;
}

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

std::string failed_item_text(const FailedItem& failed, const Style& style) {
  constexpr std::array keys = {"audit.flaky", "audit.disagreement", "audit.failure"};

  const Message claim{keys.at(static_cast<std::size_t>(failed.kind)),
                      {{"part", failed.part->name},
                       {"language", failed.language->name},
                       {"failures", std::to_string(failed.failures)},
                       {"runs", std::to_string(failed.runs)}}};
  const auto* outcome = std::get_if<Outcome>(&failed.first_failure);
  return heading(false, claim, style) +
         (outcome != nullptr ? show_failure(evidence_of(*outcome), style)
                             : wrapped(say(std::get<Finding>(failed.first_failure).message), 2));
}

std::string references_text(const Audit& audit, const Style& style) {
  const auto& [main, second] = audit.references;
  const auto& failed_items = audit.failed_items;
  if (failed_items.empty() && audit.divergences.empty() && !main.sources.empty()) {
    const char* key = second.sources.empty() ? "audit.steady" : "audit.agree";
    return heading(true, {key, {{"runs", std::to_string(audit.runs)}}}, style);
  }
  std::string text;
  for (std::size_t index = 0; index < std::min(failed_items.size(), max_items_shown); ++index) {
    text += failed_item_text(failed_items[index], style);
  }
  if (failed_items.size() > max_items_shown) {
    text += paragraph(counted("audit.more", failed_items.size() - max_items_shown));
  }
  if (std::ranges::any_of(failed_items, &FailedItem::is_in_main) && !audit.results.empty()) {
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
