#pragma once

#include <kainjow/mustache.hpp>
#include <string>

namespace grader::starters {

namespace mustache = kainjow::mustache;

/// Fills a template, named by its path among the resources. None is HTML, so nothing is escaped.
std::string fill(const std::string& name, const mustache::object& fields);

/// A sentence as comment lines of at most 80 columns, each after `opening`.
std::string as_comment(const std::string& sentence, const std::string& opening);

}  // namespace grader::starters
