#include "grader/outcome/cause.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace grader {

Cause cause_of(const Message& message) {
  using enum Cause;
  using KeyCause = std::pair<std::string_view, Cause>;
  // The first matching row is used. A key that ends in a dot matches every key with that prefix.
  static constexpr auto rows = std::to_array<KeyCause>({
      {"missing.", unusable_file},
      {"compile.", unusable_file},
      {"compile_error", unusable_file},
      {"compile_error.file", unusable_file},
      {"compile_error.signature", unusable_file},
      {"trial.language", unusable_file},
      {"python.import", failed_import},
      {"python.signature", wrong_signature},
      {"suite.compile", uncompiled_test},
      {"limit.part", not_run},
      {"trial.group_lost", not_run},
      {"limit.wall", waited},
      {"crash.killed", killed},
      {"crash.abort", aborted},
      {"trial.abort", aborted},
      {"crash.memory_access", bad_access},
      {"crash.index", bad_index},
      {"crash.empty", bad_index},
      {"crash.division", division},
      {"crash.exception", exception},
      {"crash.signal", signal},
      {"crash.stack", stack_overflow},
      {"trial.trap", trap},
      {"python.example", failed_example},
      {"tie.untested", untested_tie},
      {"cause.outside", index_unknown},
      {"cause.large_frame", large_frame},
      {"cause.thrown", thrown},
      {"cause.uninitialised", uninitialised},
      {"cause.uninitialised.named", uninitialised},
      {"late.", needs_decision},
      {"decision.", needs_decision},
      {"intake.chosen", chosen_file},
      {"intake.chosen_none", chosen_file},
      {"intake.earlier", earlier_file},
      {"intake.by_name", matched_by_name},
      {"intake.unlisted", unlisted},
      {"intake.late", late_in_lms},
      {"intake.stray", stray_file},
      {"intake.other_name", misnamed_file},
      {"intake.document", misnamed_file},
      {"intake.unknown_group", unknown_group},
      {"intake.", other_doubt},
  });
  const auto* found = std::ranges::find_if(rows, [&](const KeyCause& row) {
    return row.first.ends_with('.') ? message.key.starts_with(row.first) : message.key == row.first;
  });
  return found == rows.end() ? other : found->second;
}

bool has_cause(const std::vector<Message>& messages, Cause cause) {
  return std::ranges::any_of(messages,
                             [&](const Message& each) { return cause_of(each) == cause; });
}

bool is_from_intake(Cause cause) {
  return cause >= Cause::chosen_file;
}

}  // namespace grader
