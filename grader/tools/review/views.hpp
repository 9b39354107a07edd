#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>

#include "grader/tools/review/marked_class.hpp"

// What the page is told of a class. Points are text, so the page never does arithmetic on a mark.

namespace grader::review {

/// The parts, with how many students are done and to do in each. The last is the whole hand-in.
nlohmann::json parts_view(const MarkedClass& marked);

/// These students' marks and standing on a screen.
nlohmann::json rows_view(const MarkedClass& marked, const std::set<std::size_t>& students,
                         ReviewScreen screen);

/// All that a screen shows but a student's work: the parts, every row, and the screen's decisions.
nlohmann::json screen_view(const MarkedClass& marked, ReviewScreen screen);

/// One student's code and failures, or for the whole hand-in their marks and lateness.
nlohmann::json work_view(const MarkedClass& marked, std::size_t student, ReviewScreen screen);

}  // namespace grader::review
