#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/checks/suite/import/survey.hpp"

namespace grader::suites {

/// A test as a step of a case file. `earlier` is the step that an earlier import wrote for it, or
/// null: what the teacher may have changed there is kept.
nlohmann::ordered_json step_of(const SurveyedTest& test, const std::string& part,
                               const nlohmann::ordered_json& earlier, const RunLimits& limits);

}  // namespace grader::suites
