#pragma once

#include <optional>
#include <vector>

#include "grader/run/evidence.hpp"
#include "grader/steps/evaluator.hpp"

namespace grader {

/// Returns the first signature that the arguments fit exactly, or else the first that they convert
/// to (an int to a float, a list to an iterator). If only an iterator's items tell two signatures
/// apart, reads the first item and replaces the argument with an iterator that still yields it.
std::optional<std::size_t> choose_signature(const std::vector<const Declaration*>& signatures,
                                            steps::Values& arguments);

/// Notes a result of the wrong type. Results are compared as plain data, so the only way to pass
/// with the wrong type is to print the answer instead.
void note_result(Evidence& evidence, const steps::Value& result, const Declaration& declared);

/// Converts a result to the declared type where C++ has an equally valid form: 1 for true, or a
/// container for an iterator.
steps::Value as_declared(steps::Value result, const Type& type);

/// The changes to `inout` parameters that cannot be made in place.
steps::References references_in(const Answer& answer, const Declaration& declared);

}  // namespace grader
