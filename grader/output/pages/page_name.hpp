#pragma once

#include <string>

namespace grader::pages {

/// Where a student's page is, from the report's folder. Any id gives a name of its own that
/// Windows and macOS accept too, since the folder gets copied there.
std::string page_path(const std::string& id);

/// The same, as a relative URL.
std::string page_link(const std::string& id);

}  // namespace grader::pages
