#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace grader::pages {

/// The path of a student's page, relative to the report's folder. Each id gets a distinct name that
/// is also valid on Windows and macOS, since teachers copy the folder there.
std::string page_path(const std::string& id);

/// The path of the teacher's page about a student. It shows the hidden checks, so it is outside the
/// folder that teachers hand out.
std::string teacher_page_path(const std::string& id);

/// Both of a student's paths.
std::vector<std::string> page_paths(const std::string& id);

/// A relative path as a URL.
std::string link_to(const std::string& path);

/// The report's link to the teacher's page about a student, at a part if one is given.
std::string teacher_link(const std::string& id, std::optional<std::size_t> part = std::nullopt);

/// The id of a part's section in a page, given its index in the class's parts.
std::string part_anchor(std::size_t part);

}  // namespace grader::pages
