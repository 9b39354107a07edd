#pragma once

#include <kainjow/mustache.hpp>
#include <string>

namespace grader::starters {

namespace mustache = kainjow::mustache;

/// Fills the template at resource path `name`. No template is HTML, so nothing is escaped.
std::string fill(const std::string& name, const mustache::object& fields);

/// Wraps a sentence into comment lines of at most 80 columns, each starting with `opening`.
std::string as_comment(const std::string& sentence, const std::string& opening);

}  // namespace grader::starters
