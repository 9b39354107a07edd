#pragma once

#include "grader/util/files.hpp"
#include "grader/util/json_view.hpp"

namespace grader {

/// Finds an assignment's files. A file in `draft` overrides the same file in `folder`.
struct AssignmentFiles {
  fs::path folder;
  fs::path draft;  ///< Empty if there is no draft.

  fs::path locate(const fs::path& name) const {
    return !draft.empty() && fs::exists(draft / name) ? draft / name : folder / name;
  }
  JsonView load(const fs::path& name) const { return JsonView::load(locate(name), folder / name); }
};

}  // namespace grader
