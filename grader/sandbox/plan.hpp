#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::sandbox {

/// Throws Fault if this machine cannot confine the command as the options ask.
Plan plan_for(const Command& command, const Limits& limits, const Sandbox::Options& options);

/// The plan for one of the grader's own tools: no confinement, no limits, the grader's environment.
Plan trusted_plan(const std::filesystem::path& program, const std::vector<std::string>& arguments);

}  // namespace grader::sandbox
