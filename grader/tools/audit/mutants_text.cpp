#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/tools/audit/output.hpp"
#include "grader/tools/audit/passages.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::audit {
namespace {

using Fate = MutantResult::Fate;

std::string entry_text(const MutantSignature& mutant, const std::string& reason) {
  auto entry = to_json(mutant);
  entry["reason"] = reason;
  return quoted_code(entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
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
  const std::size_t caught = audit.count(Fate::caught);
  const auto equivalent = std::ranges::count_if(audit.results, &MutantResult::is_equivalent);
  return heading(caught == total,
                 {"audit.mutants",
                  {{"caught", std::to_string(caught)},
                   {"total", std::to_string(total)},
                   {"percent", std::to_string(total == 0 ? 100 : 100 * caught / total)},
                   {"equivalent", std::to_string(equivalent)},
                   {"uncompilable", std::to_string(audit.count(Fate::uncompilable))}}},
                 style);
}

std::string survivors_text(const Audit& audit, const Style& style) {
  std::string text;
  bool lacks_input = false;
  for (const MutantResult& result : audit.results) {
    if (result.fate != Fate::survived) {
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

}  // namespace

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

}  // namespace grader::audit
