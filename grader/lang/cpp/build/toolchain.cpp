#include "grader/lang/cpp/build/toolchain.hpp"

#include <algorithm>

#include "grader/lang/cpp/build/binding.hpp"
#include "grader/syntax/cpp/spelling.hpp"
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
      hash_of(request.files),
      hash_of(request.given),
      Binding(request.exercise, request.given, request.needs.bases, draft).text(true),
      join({request.needs.called.begin(), request.needs.called.end()}, " "),
      join({request.needs.forbidden.begin(), request.needs.forbidden.end()}, " "),
      join(request.needs.flags(request.exercise), " "),
      request.partial ? "partial" : "whole",
      fill_flag(request.variant.fill)};
  for (const Declaration& declared : request.exercise.interface) {
    facts.push_back(cpp_signature(declared) + (declared.given ? " given" : ""));
  }
  const std::string key = "build-" + sha256_of_all(facts);
  if (const auto& level = request.variant.sanitizer_level) {
    return key + "-" + std::to_string(static_cast<int>(*level)) + "-sanitized";
  }
  return key + (request.variant.with_lines ? "-lines" : "");
}

}  // namespace

Toolchain::Toolchain(Tools& tools)
    : assignment_(tools.assignment()),
      compiler_(tools.sandbox()),
      cache_(tools.options().cache),
      scratch_(tools.scratch()) {
  tools.refuse_exposed(compiler_.readable());
}

Build Toolchain::build(const Exercise& exercise, const std::vector<SourceFile>& files) const {
  Build build = build_variant(exercise, files);
  if (!exercise.given_headers.empty() &&
      (!build.program || !build.errors.empty() || !build.uncallable.empty())) {
    require_sound_given(exercise);
  }
  require_sound_binding(exercise, build.miscalled);
  return build;
}

std::vector<Location> Toolchain::own_lines(const fs::path& program,
                                           const std::vector<std::uint64_t>& addresses,
                                           const std::vector<SourceFile>& files) const {
  const TempDir scratch(scratch_);
  std::vector<Location> lines;
  for (const auto& inlined : compiler_.find_lines(scratch.path(), program, addresses)) {
    for (const Location& place : inlined) {
      // Match by the end of the path: the build folder is gone, and differs from build to build.
      const auto file = std::ranges::find_if(
          files, [&](const SourceFile& each) { return place.file.ends_with("/" + each.name); });
      const auto holds_it = [&](const fs::path& library) { return is_within(place.file, library); };
      if (file != files.end() && std::ranges::none_of(compiler_.readable(), holds_it)) {
        lines.push_back({file->name, place.position});
      }
    }
  }
  return lines;
}

/// Throws Fault if a call fails to compile because the grader's headers do not suit this compiler.
/// To find out, builds stubs that have exactly the signatures in the statement.
void Toolchain::require_sound_binding(const Exercise& exercise,
                                      const std::vector<std::string>& miscalled) const {
  const auto has_standard_types = [](const Declaration& declared) {
    const auto is_standard = [](const Type& type) {
      using enum Type::Kind;
      return !type.involves(any) && !type.involves(object) && !type.involves(iterator);
    };
    return declared.kind == Declaration::Kind::function && !declared.given &&
           is_standard(declared.result) &&
           std::ranges::all_of(declared.parameters, is_standard, &Parameter::type);
  };
  std::string stubs = "#include <harness/standard.hpp>\n";
  std::vector<const Declaration*> suspects;
  for (const Declaration& declared : exercise.interface) {
    if (has_standard_types(declared) && exercise.signatures(declared.name).size() == 1) {
      stubs += cpp_signature(declared) + " { throw 0; }\n";
      if (std::ranges::count(miscalled, declared.name) > 0) {
        suspects.push_back(&declared);
      }
    }
  }
  if (suspects.empty()) {
    return;
  }
  const Build control = build_variant(exercise, {{exercise.file_name(), stubs}});
  for (const Declaration* declared : suspects) {
    if (control.errors.empty() && std::ranges::count(control.miscalled, declared->name) > 0) {
      throw Fault(compiler_.version() + " cannot compile the grader's call to " +
                  cpp_signature(*declared));
    }
  }
}

/// Builds without any student's code, so that any error is the teacher's to fix.
void Toolchain::require_sound_given(const Exercise& exercise) const {
  const Build alone = build_variant(exercise, {{exercise.file_name(), ""}});
  const std::string headers = join(exercise.given_headers, ", ");
  if (!alone.program) {
    throw InputError(assignment_.folder / "given",
                     headers + " does not compile: " + alone.errors.front().message);
  }
  for (const Declaration& declared : exercise.interface) {
    if (declared.given && !needs_students_class(declared, exercise) &&
        std::ranges::count(alone.uncallable, declared.full_name()) > 0) {
      throw InputError(assignment_.folder / "given",
                       headers + " lacks what assignment.json declares as " + declared.full_name());
    }
  }
}

Build Toolchain::build_variant(const Exercise& exercise, const std::vector<SourceFile>& files,
                               BuildVariant variant) const {
  if (variant.sanitizer_level) {
    const Build plain = build_variant(exercise, files);
    if (!plain.program || !compiler_.can_sanitize()) {
      return {};
    }
    variant.plain_at_first_try = plain.at_first_try;
  }
  const RuleNeeds needs = RuleNeeds::of(exercise, assignment_);
  const BuildRequest request{exercise, files, assignment_.given, needs, assignment_.partial_compile,
                             variant};
  const auto make = [&](const fs::path& folder) { return shortcuts_.build(folder, request); };
  return cached_build(compiler_, cache_, key_of(request, compiler_), scratch_, make);
}

}  // namespace grader
