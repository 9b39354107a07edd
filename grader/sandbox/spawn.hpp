#pragma once

#include <sys/types.h>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace grader::sandbox {

/// Which of our descriptors become 0, 1, 2... of a new process.
using DescriptorTable = std::array<int, 6>;

/// Starts a program with an empty environment and every signal blocked. It inherits no descriptor
/// outside the table unless `leak_descriptors`. The caller reaps it. Throws Fault.
pid_t spawn(const std::filesystem::path& program, const std::vector<std::string>& arguments,
            const DescriptorTable& table, bool leak_descriptors);

}  // namespace grader::sandbox
