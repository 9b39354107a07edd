#pragma once

#include "grader/feedback/disclosure.hpp"
#include "grader/store/class_results.hpp"

namespace grader {

/// All that an audience may read about one student.
struct DisclosedResult {
  StudentResult student;
  Disclosed evidence;
};

/// Adds the marks and the teacher's decisions to what disclose() lets through of the evidence. A
/// student sees a repair only once it is accepted, and never what is written for the teacher:
/// notes, doubts, an earlier mark, or why there is no mark. A new field is secret until it is added
/// here.
DisclosedResult disclose(const StudentResult& student, const StudentEvidence& evidence,
                         Audience audience);

/// Explains why the rounded marks of the parts do not add up to their total, if they do not.
std::optional<Message> rounding_note(const StudentResult& student);

}  // namespace grader
