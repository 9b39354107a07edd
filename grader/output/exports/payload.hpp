#pragma once

#include <filesystem>
#include <map>

#include "grader/assignment/assignment.hpp"

// What has to travel to another machine for it to grade.

namespace grader::exports {

/// Files by the relative name that they will have there.
using Payload = std::map<std::filesystem::path, std::filesystem::path>;

/// Those that grading reads, apart from assignment.json, and nothing else that lies in the folder,
/// such as a class's work. Throws InputError if one lies outside it.
Payload tests_of(const Assignment& assignment);

/// The reference's sources. None if there is no reference.
Payload reference_of(const Assignment& assignment);

/// This program: bin/grader, lib/grader, and in lib/system every library that they load, the
/// dynamic loader included. Throws Fault.
Payload this_program();

}  // namespace grader::exports
