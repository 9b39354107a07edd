#include "grader/store/disclosed_result.hpp"

namespace grader {
namespace {

PartResult part_for_student(const PartResult& part) {
  PartResult shown{PartMark(part)};
  shown.name = part.name_for_students();
  shown.reason.reset();
  shown.overridden = part.overridden;
  shown.automatic = part.automatic;
  shown.items = part.items;
  shown.comments = part.comments;
  if (part.repair && part.repair->is_accepted) {
    shown.repair = part.repair;
  }
  return shown;
}

}  // namespace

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
    shown.parts.push_back(part_for_student(part));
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
