#include "grader/lang/cpp/build/shortcuts.hpp"

#include <algorithm>
#include <future>

#include "grader/util/files.hpp"

namespace grader {

Shortcut Shortcuts::for_build(const Exercise& exercise, const std::vector<SourceFile>& given,
                              const RuleNeeds& needs, const std::vector<SourceFile>& files) const {
  // With an empty cache, the instances and the header each take seconds, so make them in parallel.
  auto coming = std::async(std::launch::async, [&] { common_instances(); });
  const PrecompiledHeader::Extras extras{.library = costly_library(files.front()),
                                         .instances = true};
  header_alone(extras);
  coming.get();
  Shortcut shortcut = with_instances(extras, exercise, given, needs);
  if (needs.traces_library(exercise)) {
    shortcut.flags =
        flags_.get(needs.named(), [&] { return trace_only(needs.named(), compiler_.readable()); });
  }
  return shortcut;
}

std::optional<std::vector<SourceFile>> Shortcuts::without_unused_include(
    const Exercise& exercise, const std::vector<SourceFile>& given,
    const std::vector<SourceFile>& files) const {
  const std::string library = costly_library(files.front());
  if (library.empty()) {
    return std::nullopt;
  }
  std::vector<std::string> other_code(given.size());
  std::ranges::transform(given, other_code.begin(), &SourceFile::text);
  for (const Declaration& declared : exercise.interface) {
    other_code.push_back(declared.owner.empty() ? declared.name : declared.owner);
  }
  return includes_.get(library, [&] { return CostlyInclude(compiler_, cache_, library); })
      .removed_from(files, other_code);
}

Shortcut Shortcuts::with_instances(const PrecompiledHeader::Extras& extras,
                                   const Exercise& exercise, const std::vector<SourceFile>& given,
                                   const RuleNeeds& needs) const {
  Shortcut shortcut = header_alone(extras);
  const Instances& common = common_instances();
  const auto suits = [&](const Instances& each) {
    return each.is_usable() && !(needs.traces_library(exercise) && each.may_hide(needs.named()));
  };
  if (!shortcut.header->is_usable() || !suits(common)) {
    return header_alone({.library = extras.library});
  }
  shortcut.objects.push_back(common.object());

  const auto suitable = [&](const InstanceList& list) -> const Instances* {
    if (list.definitions.empty()) {
      return nullptr;
    }
    const Instances& found =
        instances(list, header_alone({.instances = true}).header->file(), {common.object()});
    return suits(found) ? &found : nullptr;
  };
  if (const Instances* own = suitable(InstanceList::of(exercise))) {
    shortcut.includes.push_back(own->declarations());
    shortcut.objects.push_back(own->object());
  }
  shortcut.given = suitable(InstanceList::of_given(exercise, given));

  return shortcut;
}

const Instances& Shortcuts::common_instances() const {
  return instances(InstanceList::common(), resource("harness/standard.hpp"));
}

/// Few files crash, so it is not worth precompiling a sanitized header for each costly library.
Shortcut Shortcuts::for_sanitized_build() const {
  return header_alone({.sanitized = true});
}

Shortcut Shortcuts::header_alone(const PrecompiledHeader::Extras& extras) const {
  const PrecompiledHeader& header =
      headers_.get(extras, [&] { return PrecompiledHeader(compiler_, cache_, extras); });
  return {&header, {header.file()}};
}

const Instances& Shortcuts::instances(const InstanceList& list, const fs::path& header,
                                      const std::vector<fs::path>& objects) const {
  return instances_.get(list.key(),
                        [&] { return Instances(compiler_, cache_, list, header, objects); });
}

Build build_in(const fs::path& scratch, const BuildRequest& request, const Compiler& compiler,
               const Shortcuts& shortcuts) {
  const auto& [exercise, files, given, needs, partial, variant] = request;
  if (variant.sanitizer_level) {
    const Shortcut plain = shortcuts.for_build(exercise, given, needs, files);
    return build_with_sanitizers(scratch, request, compiler, plain,
                                 shortcuts.for_sanitized_build());
  }
  if (const auto trimmed = shortcuts.without_unused_include(exercise, given, files)) {
    if (auto build = build_without(costly_library(files.front()), scratch,
                                   {exercise, *trimmed, given, needs, partial, variant}, compiler,
                                   shortcuts.for_build(exercise, given, needs, *trimmed))) {
      return *std::move(build);
    }
  }
  return build_plain(scratch, request, compiler,
                     shortcuts.for_build(exercise, given, needs, files));
}

}  // namespace grader
