#include "grader/lang/cpp/build/shortcuts.hpp"

#include <algorithm>
#include <future>

#include "grader/util/files.hpp"

namespace grader {

Shortcut Shortcuts::for_build(const BuildRequest& request) const {
  Shortcut shortcut = precompiled_for(request);
  if (request.needs.traces_library(request.exercise)) {
    const auto named = request.needs.named();
    shortcut.flags = flags_.get(named, [&] { return trace_only(named, compiler_.readable()); });
  }
  return shortcut;
}

Shortcut Shortcuts::precompiled_for(const BuildRequest& request) const {
  // With an empty cache, the instances and the header each take seconds, so make them in parallel.
  auto coming = std::async(std::launch::async, [&] { common_instances(); });
  const PrecompiledHeader::Extras extras{.library = costly_library(request.files.front()),
                                         .instances = true};
  Shortcut shortcut = header_alone(extras);
  coming.get();

  const Instances& common = common_instances();
  const auto suits = [&](const Instances& each) {
    return each.is_usable() && !(request.needs.traces_library(request.exercise) &&
                                 each.may_hide(request.needs.named()));
  };
  if (!shortcut.header->is_usable() || !suits(common)) {
    return header_alone({.library = extras.library});
  }
  shortcut.objects.push_back(common.object());
  if (const InstanceList list = InstanceList::of(request.exercise); !list.definitions.empty()) {
    const Instances& own = instances(list, header_alone({.instances = true}).header->file());
    if (suits(own)) {
      shortcut.includes.push_back(own.declarations());
      shortcut.objects.push_back(own.object());
    }
  }
  return shortcut;
}

std::optional<std::vector<SourceFile>> Shortcuts::without_unused_include(
    const BuildRequest& request) const {
  const std::string library = costly_library(request.files.front());
  if (library.empty()) {
    return std::nullopt;
  }
  std::vector<std::string> other_code(request.given.size());
  std::ranges::transform(request.given, other_code.begin(), &SourceFile::text);
  for (const Declaration& declared : request.exercise.interface) {
    other_code.push_back(declared.subject());
  }
  return includes_.get(library, [&] { return CostlyInclude(compiler_, cache_, library); })
      .removed_from(request.files, other_code);
}

const Instances& Shortcuts::common_instances() const {
  return instances(InstanceList::common(), resource("harness/standard.hpp"));
}

Shortcut Shortcuts::header_alone(const PrecompiledHeader::Extras& extras) const {
  const PrecompiledHeader& header =
      headers_.get(extras, [&] { return PrecompiledHeader(compiler_, cache_, extras); });
  return {&header, {header.file()}};
}

const Instances& Shortcuts::instances(const InstanceList& list, const fs::path& header) const {
  return instances_.get(list.key(), [&] { return Instances(compiler_, cache_, list, header); });
}

Build Shortcuts::build(const fs::path& scratch, const BuildRequest& request) const {
  const auto& [exercise, files, given, needs, partial, variant] = request;
  if (variant.sanitizer_level) {
    // Few files crash, so it is not worth precompiling a sanitized header for each costly library.
    return build_with_sanitizers(scratch, request, compiler_, for_build(request),
                                 header_alone({.sanitized = true}));
  }
  // Any trouble may come from the lack of the header, so the files are then built as written.
  if (const auto trimmed = without_unused_include(request)) {
    const BuildRequest quicker{exercise, *trimmed, given, needs, partial, variant};
    if (auto built = build_at_first_try(scratch, quicker, compiler_, for_build(quicker))) {
      return *std::move(built);
    }
  }
  return build_plain(scratch, request, compiler_, for_build(request));
}

}  // namespace grader
