#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "grader/audit/output.hpp"
#include "grader/report/catalogue.hpp"
#include "grader/report/feedback.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::audit {
namespace {

using Fate = Quarry::Fate;

constexpr std::size_t max_doubts_shown = 10;

std::string indented(std::string_view text, std::size_t indent) {
  std::string lines;
  for (const auto line : lines_of(text)) {
    lines += std::string(indent, ' ') + printable_line(line) + "\n";
  }
  return lines;
}

std::string entry_text(const Signature& mutant, const std::string& reason) {
  auto entry = to_json(mutant);
  entry["reason"] = reason;
  return indented(entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), 4);
}

class Writer {
 public:
  Writer(const Audit& audit, const Style& style) : audit_(audit), style_(style) {}

  std::string text() && {
    if (audit_.public_only) {
      paragraph({"audit.public_only"});
    }
    for (const Message& note : audit_.notes) {
      paragraph(note);
    }
    mutants();
    equivalents();
    free_marks();
    references();
    return text_.substr(std::min<std::size_t>(1, text_.size()));
  }

 private:
  void paragraph(const Message& message, std::size_t indent = 0) {
    text_ += "\n" + wrapped(say(message), indent);
  }

  std::string sign(bool is_good) const { return is_good ? style_.good("✓") : style_.bad("✗"); }

  void heading(bool is_good, const Message& message) {
    text_ += fmt::format("\n{} {}", sign(is_good), wrapped(say(message), 2).substr(2));
  }

  void diff(const Mutant& mutant) {
    const Signature& named = mutant.signature;
    text_ += fmt::format("\n  {}\n", style_.strong(printable_line(fmt::format(
                                         "{}:{}  {}", named.file, mutant.line, named.definition))));
    for (const std::string& line : mutant.before) {
      text_ += style_.bad("  - " + printable_line(trim(line))) + "\n";
    }
    for (const std::string& line : mutant.after) {
      text_ += style_.good("  + " + printable_line(trim(line))) + "\n";
    }
  }

  void example(const std::string& key, const std::string& part, const Counterexample& input) {
    constexpr std::size_t max_bytes = 200;
    const std::string got = abbreviate(instead_of(input), max_bytes);
    text_ += wrapped(say({key, {{"part", part}}}), 2) + indented(doctest_of(input), 4) +
             wrapped(say({input.stopped ? "audit.stopped"
                          : got.empty() ? "audit.silent"
                                        : "audit.got",
                          {{"got", got}}}),
                     2);
  }

  void mutants() {
    const std::size_t total = audit_.total();
    const std::size_t caught = audit_.count(Fate::caught);
    if (audit_.quarries.empty()) {
      return;
    }
    heading(caught == total,
            {"audit.mutants",
             {{"caught", std::to_string(caught)},
              {"total", std::to_string(total)},
              {"percent", std::to_string(total == 0 ? 100 : 100 * caught / total)},
              {"equivalent",
               std::to_string(audit_.count(Fate::same_code) + audit_.count(Fate::excused))},
              {"uncompilable", std::to_string(audit_.count(Fate::uncompilable))}}});
    if (caught < total) {
      paragraph({"audit.survivors"}, 2);
    }
    for (const Quarry& quarry : audit_.quarries) {
      if (quarry.fate != Fate::survived) {
        continue;
      }
      diff(quarry.mutant);
      if (quarry.input) {
        example("audit.add_check", quarry.part, *quarry.input);
      } else {
        text_ += wrapped(say({"audit.no_input"}), 2) +
                 style_.faint(entry_text(quarry.mutant.signature, ""));
      }
    }
  }

  void equivalents() {
    if (std::ranges::any_of(audit_.quarries, &Quarry::is_equivalent)) {
      heading(true, {"audit.equivalent"});
    }
    for (const Quarry& quarry : audit_.quarries) {
      if (quarry.is_equivalent()) {
        diff(quarry.mutant);
        text_ += wrapped(printable_line(reason_of(quarry)), 2);
      }
    }
    for (const auto& [kind, excuse] : audit_.bad_excuses) {
      constexpr std::array keys = {"audit.entry.stale", "audit.entry.caught",
                                   "audit.entry.distinguished"};
      heading(false, {keys.at(static_cast<std::size_t>(kind))});
      text_ += entry_text(excuse.mutant, excuse.reason);
    }
  }

  void free_marks() {
    const auto& all = audit_.free_marks;
    if (all.empty()) {
      return;
    }
    const bool is_good = std::ranges::none_of(all, &FreeMarks::is_too_much);
    heading(is_good, {"audit.free_marks"});
    std::size_t width = 0;
    for (const FreeMarks& marks : all) {
      width = std::max(width, display_width(printable_line(marks.part->name)));
    }
    text_ += "\n";
    for (const FreeMarks& marks : all) {
      const std::string percent = (marks.best * Fraction(100, 1)).nearest().text() + "%";
      const std::string how = !marks.is_built            ? say({"audit.not_built"})
                              : marks.best == Fraction() ? ""
                                                         : description_of(marks.best_shortcuts);
      const std::string line = fmt::format(
          "{} {} {:>7}  {}{}{}", marks.is_built ? sign(!marks.is_too_much()) : style_.notice("?"),
          padded(printable_line(marks.part->name), width), marks.is_built ? percent : "", how,
          marks.is_rightly_constant && !how.empty() ? "; " : "",
          marks.is_rightly_constant ? say({"audit.rightly_constant"}) : "");
      text_ += fmt::format("  {}\n", trim(line));
    }
    if (!is_good) {
      paragraph({"audit.free_marks_advice"}, 2);
    }
  }

  void doubt(const Doubt& doubt) {
    constexpr std::array keys = {"audit.flaky", "audit.disagreement", "audit.failure"};
    constexpr std::array languages = {"C++", "C", "Python"};
    heading(false, {keys.at(static_cast<std::size_t>(doubt.kind)),
                    {{"part", doubt.part->name},
                     {"language", languages.at(static_cast<std::size_t>(doubt.language))},
                     {"failures", std::to_string(doubt.failures)},
                     {"runs", std::to_string(doubt.runs)}}});
    const auto* outcome = std::get_if<Outcome>(&doubt.first_failure);
    text_ += outcome != nullptr ? show_failure(*outcome, style_)
                                : wrapped(say(std::get<Finding>(doubt.first_failure).message), 2);
  }

  void references() {
    const auto& doubts = audit_.doubts;
    if (doubts.empty() && audit_.divergences.empty() && !audit_.references.main.sources.empty()) {
      heading(true, {audit_.references.python.sources.empty() ? "audit.steady" : "audit.agree",
                     {{"runs", std::to_string(audit_.runs)}}});
    }
    for (std::size_t index = 0; index < std::min(doubts.size(), max_doubts_shown); ++index) {
      doubt(doubts[index]);
    }
    if (doubts.size() > max_doubts_shown) {
      paragraph({"audit.more", {{"count", std::to_string(doubts.size() - max_doubts_shown)}}});
    }
    if (std::ranges::any_of(doubts, &Doubt::is_in_main) && !audit_.quarries.empty()) {
      paragraph({"audit.set_aside"});
    }
    for (const auto& [part, input] : audit_.divergences) {
      heading(false, {"audit.divergence", {{"part", part->name}}});
      example("audit.divergence_input", part->name, input);
    }
  }

  const Audit& audit_;
  const Style& style_;
  std::string text_;
};

}  // namespace

std::string audit_text(const Audit& audit, const Style& style) {
  return Writer(audit, style).text();
}

}  // namespace grader::audit
