#include "grader/judge/tools.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/util/errors.hpp"

namespace grader {
namespace {

/// Landlock can only allow, so nothing beneath an allowed folder can be kept from a program.
void refuse_exposed(const std::vector<fs::path>& secrets, const std::vector<fs::path>& readable) {
  for (const auto& secret : secrets) {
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

Judge::Options completed(Judge::Options options, const Assignment& assignment) {
  if (options.cache.empty()) {
    options.cache = Cache::default_folder();
  }
  auto& secrets = options.secrets;
  secrets.insert(secrets.end(), {assignment.folder, options.cache, fs::temp_directory_path()});
  if (assignment.reference) {
    secrets.push_back(*assignment.reference);
  }
  refuse_exposed(secrets, readable_by(Program::Origin::submitted_script));
  if (!options.python.empty()) {
    python::find_interpreters(options.python);  // A mistyped option is an error for any class.
  }
  return options;
}

}  // namespace

Tools::Tools(const Assignment& assignment, Judge::Options options)
    : assignment_(assignment),
      options_(completed(std::move(options), assignment)),
      sandbox_({.landlock = options_.landlock}),
      cleaner_(scratch_.path()),
      run_environment_{sandbox_, scratch_.path(), assignment.limits, assignment.given_files},
      whole_programs_(
          assignment,
          {sandbox_, scratch_.path(), gate_, [this]() -> const Toolchain& { return toolchain(); },
           [this]() -> const python::Interpreter& { return interpreter(); }}) {}

const Toolchain& Tools::toolchain() {
  const std::scoped_lock lock(mutex_);
  if (!toolchain_) {
    auto found = std::make_unique<Toolchain>(sandbox_, options_.cache, scratch_.path());
    refuse_exposed(options_.secrets, found->compiler().readable());
    toolchain_ = std::move(found);
  }
  return *toolchain_;
}

const python::Interpreter& Tools::interpreter() {
  const std::scoped_lock lock(mutex_);
  if (!interpreter_) {
    auto found = std::make_unique<python::Interpreter>(options_.python, assignment_.libraries());
    refuse_exposed(options_.secrets, found->readable());
    interpreter_ = std::move(found);
  }
  return *interpreter_;
}

const python::Harness& Tools::python_harness() {
  const std::scoped_lock lock(mutex_);
  if (!python_harness_) {
    python_harness_ = std::make_unique<python::Harness>(interpreter(), run_environment_);
  }
  return *python_harness_;
}

}  // namespace grader
