#pragma once

#include <cstddef>
#include <string>

namespace grader::pages {

/// The path of a student's page, relative to the report's folder. Each id gets a distinct name that
/// is also valid on Windows and macOS, since teachers copy the folder there.
std::string page_path(const std::string& id);

/// page_path() as a relative URL.
std::string page_link(const std::string& id);

/// The id of a part's section in a page, given its index in the class's parts.
std::string part_anchor(std::size_t part);

}  // namespace grader::pages
