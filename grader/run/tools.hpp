#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <typeindex>
#include <vector>

#include "grader/run/environment.hpp"
#include "grader/run/options.hpp"
#include "grader/util/files.hpp"
#include "grader/util/gate.hpp"

namespace grader {

/// The sandbox, and the compilers, interpreters and other tools that one assignment is graded with.
/// Usable from any thread.
class Tools {
 public:
  /// Throws InputError if a secret path lies inside a folder that students' programs may read.
  Tools(const Assignment& assignment, RunOptions options);
  Tools(const Tools&) = delete;
  Tools& operator=(const Tools&) = delete;
  ~Tools();

  /// Returns the single instance of `Tool`, whose constructor takes this object. It is created on
  /// first use, so that students who all use one language do not need another language's tools.
  template <class Tool>
  const Tool& get() {
    return *static_cast<const Tool*>(
        find(typeid(Tool), [this] { return std::make_shared<const Tool>(*this); }));
  }

  /// Throws InputError if a secret path lies in `readable`, the folders a tool lets programs read.
  void refuse_exposed(const std::vector<std::filesystem::path>& readable) const;

  const Assignment& assignment() const { return assignment_; }
  const RunOptions& options() const { return options_; }
  const sandbox::Sandbox& sandbox() const { return sandbox_; }
  const std::filesystem::path& scratch() const { return scratch_.path(); }
  const RunEnvironment& run_environment() const { return run_environment_; }
  Gate& gate() { return gate_; }

 private:
  const void* find(std::type_index type, const std::function<std::shared_ptr<const void>()>& make);

  const Assignment& assignment_;
  RunOptions options_;
  sandbox::Sandbox sandbox_;
  TempDir scratch_;
  sandbox::TempDirCleaner cleaner_;
  RunEnvironment run_environment_;
  Gate gate_;

  std::recursive_mutex mutex_;
  std::vector<std::pair<std::type_index, std::shared_ptr<const void>>> tools_;  ///< Oldest first.
};

}  // namespace grader
