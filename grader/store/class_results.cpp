#include "grader/store/class_results.hpp"

#include "grader/feedback/catalogue.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

std::string signed_text(Points points) {
  return (points.hundredths > 0 ? "+" : "") + points.text();
}

bool is_about_decision(const Message& doubt) {
  return cause_of(doubt) == Cause::needs_decision;
}

std::string words_for(Verdict verdict) {
  return say({"page.verdict." + name_of(verdict)});
}

std::string words_for(Mark::Status status) {
  return say({"page.status." + name_of(status)});
}

std::string PartResult::name_for_students() const {
  return alias ? say(*alias) : name;
}

std::string StudentIdentity::label() const {
  return printable_line(name.empty() || name == id ? id : id + " (" + name + ")");
}

std::vector<Message> StudentResult::changes_to_total() const {
  std::vector<Message> changes;
  if (late && late->points != Points{}) {
    changes.push_back({late->days == 1 ? "total.late.one" : "total.late",
                       {{"days", std::to_string(late->days)},
                        {"points", signed_text({-late->points.hundredths})}}});
  }
  for (const Adjustment& each : adjustments) {
    changes.push_back(
        {"total.adjusted", {{"points", signed_text(each.points)}, {"reason", each.reason}}});
  }
  return changes;
}

std::optional<Points> StudentResult::out_of(Points scale) const {
  if (!score || scale == max || possible == Fraction()) {
    return score;
  }
  return rounded(earned / possible * Fraction(scale), Fraction(scale));
}

}  // namespace grader
