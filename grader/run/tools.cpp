#include "grader/run/tools.hpp"

#include <fmt/format.h>

#include "grader/cache/cache.hpp"
#include "grader/lang/support.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

RunOptions completed(RunOptions options, const Assignment& assignment) {
  if (options.cache.empty()) {
    options.cache = Cache::default_folder();
  }
  auto& secrets = options.secrets;
  secrets.insert(secrets.end(), {assignment.folder, options.cache, fs::temp_directory_path()});
  if (assignment.reference) {
    secrets.push_back(*assignment.reference);
  }
  return options;
}

}  // namespace

Tools::Tools(const Assignment& assignment, RunOptions options)
    : assignment_(assignment),
      options_(completed(std::move(options), assignment)),
      sandbox_({.landlock = options_.landlock}),
      cleaner_(scratch_.path()),
      run_environment_{sandbox_, scratch_.path(), assignment.limits, assignment.given_files} {
  refuse_exposed(readable_by(CodeOrigin::submitted_script));
  for (const Language language : all_languages()) {
    language.support().validate(options_);
  }
}

/// Destroys the newest tool first, because a tool may use those that were made before it.
Tools::~Tools() {
  while (!tools_.empty()) {
    tools_.pop_back();
  }
}

/// Landlock has no deny rules, so nothing inside an allowed folder can be hidden from a program.
void Tools::refuse_exposed(const std::vector<fs::path>& readable) const {
  for (const auto& secret : options_.secrets) {
    for (const auto& folder : readable) {
      if (is_within(secret, folder)) {
        throw InputError(secret,
                         fmt::format("students' code could read this, since it is under {}; "
                                     "move it elsewhere",
                                     folder.string()));
      }
    }
  }
}

const void* Tools::find(std::type_index type,
                        const std::function<std::shared_ptr<const void>()>& make) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [known, tool] : tools_) {
    if (known == type) {
      return tool.get();
    }
  }
  return tools_.emplace_back(type, make()).second.get();
}

}  // namespace grader
