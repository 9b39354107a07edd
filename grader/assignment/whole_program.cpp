#include "grader/assignment/whole_program.hpp"

namespace grader {

std::shared_ptr<const WholeProgram> read_whole_program(const JsonView& field,
                                                       const AssignmentFiles& /*files*/) {
  field.fail("whole programs are not supported");
}

std::shared_ptr<const Trial> read_trial(const JsonView& field, const AssignmentFiles& /*files*/) {
  field.fail("whole programs are not supported");
}

}  // namespace grader
