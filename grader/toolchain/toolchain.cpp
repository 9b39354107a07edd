#include "grader/toolchain/toolchain.hpp"

#include <algorithm>
#include <cstdlib>

#include "grader/toolchain/binding.hpp"
#include "grader/toolchain/builder.hpp"
#include "grader/toolchain/cpp_spelling.hpp"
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
  for (const Declaration& declared : request.exercise.interface) {
    facts.push_back(cpp_signature(declared) + (declared.given ? " given" : ""));
  }
  for (const auto* files : {&request.files, &request.given}) {
    facts.push_back(std::to_string(files->size()));
    for (const auto& [name, text] : *files) {
      facts.insert(facts.end(), {name, text});
    }
  }
  return "build-" + sha256_of_all(facts);
}

BuildRequest request_for(const Assignment& assignment, const Exercise& exercise,
                         const std::vector<SourceFile>& files) {
  return {exercise, files, assignment.given, RuleNeeds::of(exercise, assignment),
          assignment.partial_compile};
}

}  // namespace

Toolchain::Toolchain(const sandbox::Sandbox& sandbox, const fs::path& cache, fs::path scratch)
    : compiler_(sandbox), cache_(cache), scratch_(std::move(scratch)) {}

Build Toolchain::build(const Assignment& assignment, const Exercise& exercise,
                       const std::vector<SourceFile>& files) const {
  Build build = plain_build(assignment, exercise, files);
  if (!exercise.given_headers.empty() &&
      (!build.program || !build.errors.empty() || !build.uncallable.empty())) {
    require_sound_given(assignment, exercise);
  }
  return build;
}

Build Toolchain::build_with_lines(const Assignment& assignment, const Exercise& exercise,
                                  const std::vector<SourceFile>& files) const {
  const BuildRequest request = request_for(assignment, exercise, files);
  const std::string key = key_of(request, compiler_) + "-lines";
  return cached_build(cache_, key, scratch_, [&](const fs::path& folder) {
    return build_with_lines_in(folder, request, compiler_,
                               shortcuts_.for_build(exercise, request.given, request.needs, files));
  });
}

Build Toolchain::build_sanitized(const Assignment& assignment, const Exercise& exercise,
                                 const std::vector<SourceFile>& files, Scrutiny scrutiny) const {
  const Build plain = plain_build(assignment, exercise, files);
  if (!plain.program || !compiler_.can_sanitize()) {
    return {};
  }
  const BuildRequest request = request_for(assignment, exercise, files);
  const std::string key =
      key_of(request, compiler_) + "-" + std::to_string(static_cast<int>(scrutiny)) + "-sanitized";
  return cached_build(cache_, key, scratch_, [&](const fs::path& folder) {
    return build_sanitized_in(folder, request, compiler_,
                              shortcuts_.for_build(exercise, request.given, request.needs, files),
                              shortcuts_.for_sanitized_build(), plain, scrutiny);
  });
}

std::vector<Location> Toolchain::own_lines(const fs::path& program,
                                           const std::vector<std::uint64_t>& addresses,
                                           const std::vector<SourceFile>& files) const {
  if (addresses.empty()) {
    return {};
  }
  const TempDir scratch(scratch_);
  const std::string listing = compiler_.find_lines(scratch.path(), program, addresses).out;
  std::vector<Location> lines;
  for (const auto entry : lines_of(listing)) {
    // The folder in which it was built is gone, and differs from build to build.
    const std::size_t colon = entry.rfind(':');
    const std::string path = fs::path(entry.substr(0, colon)).lexically_normal();
    const int line = std::atoi(std::string(entry.substr(colon + 1)).c_str());
    const auto file = std::ranges::find_if(
        files, [&](const SourceFile& each) { return path.ends_with("/" + each.name); });
    const auto holds_it = [&](const fs::path& library) { return is_within(path, library); };
    if (line > 0 && file != files.end() && std::ranges::none_of(compiler_.readable(), holds_it)) {
      lines.push_back({file->name, {line, 0}});
    }
  }
  return lines;
}

/// Builds with no student's code, so that whatever goes wrong is the teacher's to mend.
void Toolchain::require_sound_given(const Assignment& assignment, const Exercise& exercise) const {
  const Build alone = plain_build(assignment, exercise, {{exercise.file_name(), ""}});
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

Build Toolchain::plain_build(const Assignment& assignment, const Exercise& exercise,
                             const std::vector<SourceFile>& files) const {
  const BuildRequest request = request_for(assignment, exercise, files);
  return cached_build(cache_, key_of(request, compiler_), scratch_, [&](const fs::path& folder) {
    return build_in(folder, request, compiler_,
                    shortcuts_.for_build(exercise, request.given, request.needs, files));
  });
}

}  // namespace grader
