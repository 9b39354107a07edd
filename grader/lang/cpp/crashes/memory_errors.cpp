#include "grader/lang/cpp/crashes/memory_errors.hpp"

#include <algorithm>
#include <array>

#include "grader/lang/cpp/build/quotation.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"
#include "grader/lang/cpp/crashes/report.hpp"
#include "grader/syntax/cpp/tokens.hpp"
#include "grader/util/text.hpp"

namespace grader::crashes {

std::optional<Message> memory_error_in(const CrashLog& log, Tools& tools) {
  const auto report = read_report(log.standard_error);
  if (!report || !is_one_of(report->kind, {"leak", "freed", "local", "double_free", "bad_free",
                                           "mismatched_free", "outside", "index"})) {
    return std::nullopt;
  }
  const auto& toolchain = tools.get<Toolchain>();
  std::string kind = report->kind == "index" ? "outside" : report->kind;
  auto lines = toolchain.own_lines(log.program, report->stack, log.files);
  if (lines.empty() && kind == "freed") {
    kind = "freed_early";
    lines = toolchain.own_lines(log.program, report->freed_by, log.files);
  }
  if (lines.empty()) {
    return Message{report->kind == "leak" ? "memory.leak.unplaced" : "memory.unplaced"};
  }
  // An index is left out, since it may be a hidden check's value.
  Message error{"memory." + kind,
                quote(*find_file(log.files, lines.front().file), lines.front().position)};
  error.blanks.erase("caret");
  return error;
}

Finding leak_finding(const Rule& rule, Message error, const std::string& call,
                     std::size_t checks_before) {
  error.key = "rule." + error.key;
  error.blanks["call"] = call;
  return {&rule, Verdict::rule_broken, std::move(error), checks_before};
}

Finding undecided_leak_finding(const Rule& rule) {
  return {&rule, Verdict::pending, {"memory.undecided"}, 0};
}

const Rule* leak_rule_to_decide(const PartOutcomes& outcomes, const Tools& tools) {
  const auto ends_part = [&](const Outcome& each) {
    return tools.options().until_failure && each.check->weight != Decimal{} &&
           each.verdict() != Verdict::passed && each.verdict() != Verdict::pending;
  };
  return std::ranges::count(outcomes.checks, Verdict::passed, &Outcome::verdict) == 0 ||
                 std::ranges::any_of(outcomes.checks, ends_part)
             ? nullptr
             : outcomes.part->leak_rule();
}

bool failed_to_start(const CrashLog& log) {
  constexpr std::array signs = {"ReserveShadowMemoryRange failed", "ASan cannot proceed",
                                "ASan runtime does not come first",
                                "error while loading shared libraries"};
  return std::ranges::any_of(
      signs, [&](const char* sign) { return log.standard_error.find(sign) != std::string::npos; });
}

bool frees_memory(const SourceFile& file) {
  const TokenList code(tokenize(file.text));
  for (std::size_t at = 0; at < code.size(); ++at) {
    if ((code.text(at) == "delete" && code.text(at - 1) != "=") ||
        (code.text(at) == "free" && code.text(at + 1) == "(")) {
      return true;
    }
  }
  return false;
}

}  // namespace grader::crashes
