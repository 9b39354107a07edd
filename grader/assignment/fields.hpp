#pragma once

#include "grader/assignment/assignment.hpp"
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

// Readers for the fields that occur both in assignment.json and in case files.

void require_known_format(const JsonView& file);

Decimal read_decimal(const JsonView& number, double least, double most);

steps::Value read_value(const JsonView& field);

std::vector<std::string> read_flags(const JsonView& field);

/// Accepts only paths in the assignment's folder: no other is sure to be hidden from student code.
fs::path read_path(const JsonView& field, const AssignmentFiles& files);

/// Like read_path(), and refuses a folder.
fs::path read_file_path(const JsonView& field, const AssignmentFiles& files);

/// Lists the file at `path`, or all non-hidden files under it if it is a folder. Sorted by name.
std::vector<GivenFile> files_at(const fs::path& path);

std::vector<fs::path> paths_of(const std::vector<GivenFile>& files);

std::chrono::microseconds read_cpu_limit(const JsonView& seconds);

/// Returns `limits`, with each limit that the field names replaced by the field's value.
RunLimits read_limits(const JsonView& field, RunLimits limits);

/// Reads a string that must be the name of one of `known`, such as a part.
template <class Named>
const Named& read_name_of(const JsonView& field, const std::vector<Named>& known,
                          const std::string& noun) {
  const std::string name = field.text();
  std::vector<std::string> names;
  for (const auto& candidate : known) {
    if (candidate.name == name) {
      return candidate;
    }
    names.push_back(candidate.name);
  }
  field.fail("the assignment has no " + noun + " \"" + name + "\"" + suggestion(name, names));
}

}  // namespace grader
