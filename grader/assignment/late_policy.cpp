#include "grader/assignment/late_policy.hpp"

#include "grader/assignment/fields.hpp"

namespace grader {
namespace {

ClockTime read_deadline(const JsonView& field) {
  const auto time = parse_clock_time(field.text());
  if (!time) {
    field.fail(
        "write a deadline as \"2026-06-03 23:59\", with no time zone, as the clock of the LMS's "
        "worksheet shows it");
  }
  return *time;
}

}  // namespace

std::optional<LatePolicy> read_late_policy(const JsonView& root) {
  const auto late = root.find("late");
  if (!late) {
    return std::nullopt;
  }
  late->allow_keys({"deadline", "per_day", "cap", "of", "extensions"});
  LatePolicy policy{read_deadline(late->at("deadline")), read_decimal(late->at("per_day"), 0, 1)};
  if (const auto cap = late->find("cap")) {
    policy.cap = read_decimal(*cap, 0, 1);
  }
  if (const auto of = late->find("of")) {
    policy.is_of_maximum = of->text() == "maximum";
    if (!policy.is_of_maximum && of->text() != "mark") {
      of->fail(R"("of" must be "mark" or "maximum")");
    }
  }
  for (const JsonView& each : late->items_of("extensions")) {
    each.allow_keys({"student", "deadline"});
    each.at("student").text();  // Throws if it is not text.
    policy.extensions.push_back({each.at("student"), read_deadline(each.at("deadline"))});
    if (policy.extensions.back().deadline < policy.deadline) {
      each.at("deadline").fail("an extension cannot end before the deadline");
    }
  }
  return policy;
}

}  // namespace grader
