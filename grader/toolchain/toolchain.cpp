#include "grader/toolchain/toolchain.hpp"

#include <algorithm>

#include "grader/toolchain/binding.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

std::string key_of(const BuildRequest& request, const Compiler& compiler) {
  const Draft draft(request.files);
  std::vector<std::string> facts = {
      compiler.identity(),
      Binding(request.exercise, request.given, request.needs.bases, draft).text(true),
      join({request.needs.called.begin(), request.needs.called.end()}, " "),
      join({request.needs.forbidden.begin(), request.needs.forbidden.end()}, " "),
      join(request.needs.flags(request.exercise), " "),
      request.partial ? "partial" : "whole"};
  for (const auto* files : {&request.files, &request.given}) {
    facts.push_back(std::to_string(files->size()));
    for (const auto& [name, text] : *files) {
      facts.insert(facts.end(), {name, text});
    }
  }
  return "build-" + sha256_of_all(facts);
}

}  // namespace

Toolchain::Toolchain(const sandbox::Sandbox& sandbox, const fs::path& cache, fs::path scratch)
    : compiler_(sandbox), cache_(cache), scratch_(std::move(scratch)) {}

const PrecompiledHeader& Toolchain::header_for(const BuildRequest& request) const {
  const PrecompiledHeader::Extras extras{
      .instances = !request.needs.traces_library(request.exercise),
      .whole_library = starts_with_whole_library(request.files.front())};
  std::unique_lock all(headers_mutex_);
  LazyHeader& lazy = headers_[extras];
  all.unlock();
  const std::scoped_lock one(lazy.mutex);
  if (!lazy.header) {
    lazy.header.emplace(compiler_, cache_, extras);
  }
  return *lazy.header;
}

Build Toolchain::build(const Assignment& assignment, const Exercise& exercise,
                       const std::vector<SourceFile>& files) const {
  Build build = cached_build(assignment, exercise, files);
  if (!exercise.given_headers.empty() &&
      (!build.program || !build.errors.empty() || !build.uncallable.empty())) {
    require_sound_given(assignment, exercise);
  }
  return build;
}

/// Builds with no student's code, so that whatever goes wrong is the teacher's to mend.
void Toolchain::require_sound_given(const Assignment& assignment, const Exercise& exercise) const {
  const Build alone = cached_build(assignment, exercise, {{exercise.file_name(), ""}});
  const std::string headers = join(exercise.given_headers, ", ");
  if (!alone.program) {
    throw InputError(assignment.folder / "given",
                     headers + " does not compile: " + alone.errors.front().message);
  }
  const auto needs_students_class = [&](const Declaration& declared) {
    return std::ranges::any_of(exercise.interface, [&](const Declaration& other) {
      return !other.given && !other.owner.empty() && declared.mentions(other.owner);
    });
  };
  for (const Declaration& declared : exercise.interface) {
    if (declared.given && !needs_students_class(declared) &&
        std::ranges::count(alone.uncallable, declared.full_name()) > 0) {
      throw InputError(assignment.folder / "given",
                       headers + " lacks what assignment.json declares as " + declared.full_name());
    }
  }
}

Build Toolchain::cached_build(const Assignment& assignment, const Exercise& exercise,
                              const std::vector<SourceFile>& files) const {
  const BuildRequest request{exercise, files, assignment.given, RuleNeeds::of(exercise, assignment),
                             assignment.partial_compile};
  std::optional<Build> cached;
  const fs::path entry = cache_.entry(
      key_of(request, compiler_),
      [&](const fs::path& folder) { return (cached = load_build(folder)).has_value(); },
      [&](const fs::path& folder) {
        const TempDir scratch(scratch_);
        save_build(build_in(scratch.path(), request, compiler_, header_for(request)), folder);
      });
  return cached ? *std::move(cached) : load_build(entry);
}

}  // namespace grader
