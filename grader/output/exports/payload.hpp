#pragma once

#include <filesystem>
#include <map>

#include "grader/assignment/assignment.hpp"

// The files that another machine needs in order to grade.

namespace grader::exports {

/// Maps each file's relative name on the other machine to its path on this one.
using Payload = std::map<std::filesystem::path, std::filesystem::path>;

/// The files that grading reads, apart from assignment.json. Others in the folder, such as a
/// class's work, are left out. Throws InputError if a needed file lies outside the folder.
Payload tests_of(const Assignment& assignment);

/// The reference's sources. None if there is no reference.
Payload reference_of(const Assignment& assignment);

/// The running grader: bin/grader, lib/grader, and in lib/system every library that they load,
/// including the dynamic loader. Throws Fault.
Payload this_program();

}  // namespace grader::exports
