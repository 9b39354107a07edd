#include "grader/store/disclosed_result.hpp"

namespace grader {

DisclosedResult disclose(const StudentResult& student, const StudentEvidence& evidence,
                         Audience audience) {
  if (audience == Audience::teacher) {
    return {student, disclose(evidence, audience)};
  }
  StudentResult shown{StudentIdentity(student), Mark(student)};
  shown.reason.reset();
  shown.late = student.late;
  shown.adjustments = student.adjustments;
  for (const PartResult& part : student.parts) {
    PartResult& told = shown.parts.emplace_back(PartResult{PartMark(part)});
    told.name = part.name_for_students();
    told.reason.reset();
    told.overridden = part.overridden;
    told.automatic = part.automatic;
    told.items = part.items;
    told.comments = part.comments;
    told.repair = part.repair && part.repair->is_accepted ? part.repair : std::nullopt;
  }
  return {std::move(shown), disclose(evidence, audience)};
}

std::optional<Message> rounding_note(const StudentResult& student) {
  Points sum;
  for (const PartResult& part : student.parts) {
    sum.hundredths += part.score.value_or(Points{}).hundredths;
  }
  const auto total = student.score ? total_of(student.parts).score : std::nullopt;
  if (!total || total == sum) {
    return std::nullopt;
  }
  return Message{"page.rounding", {{"sum", sum.text()}, {"total", total->text()}}};
}

}  // namespace grader
