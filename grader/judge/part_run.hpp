#pragma once

#include <cstddef>
#include <set>

#include "grader/judge/outcome.hpp"
#include "grader/judge/program.hpp"
#include "grader/judge/stand_ins.hpp"
#include "grader/util/gate.hpp"

namespace grader {

/// Of steps, within their case.
using Indices = std::set<std::size_t>;

/// The steps, and all that they depend on.
Indices closure(const Case& of, Indices wanted);

struct PartRunOptions {
  bool public_only = false;
  Recordings* recordings = nullptr;  ///< Set to record the reference's answers.
};

/// Runs one part's checks, and the steps that they depend on, apart from every other part.
///
/// A step that loses its process fails, and the state is rebuilt for the next by running again the
/// steps that came before. A step that a busy machine may have slowed is tried again with `gate`
/// held alone. After a few steps have hit a limit, the rest fail without being run.
PartOutcomes run_part(const Assignment& assignment, const Part& part, const Programs& programs,
                      const Venue& venue, Gate& gate, const PartRunOptions& options);

}  // namespace grader
