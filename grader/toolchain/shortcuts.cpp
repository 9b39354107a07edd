#include "grader/toolchain/shortcuts.hpp"

#include <algorithm>
#include <future>

#include "grader/toolchain/traced_headers.hpp"

namespace grader {

Shortcut Shortcuts::for_build(const Exercise& exercise, const std::vector<SourceFile>& given,
                              const RuleNeeds& needs, const std::vector<SourceFile>& files) const {
  // With an empty cache each takes seconds, so they are made side by side.
  auto coming = std::async(std::launch::async, [&] { common_instances(); });
  const PrecompiledHeader::Extras extras = extras_for(files, given);
  header_alone(extras);
  coming.get();
  Shortcut shortcut = with_instances(extras, exercise, given, needs);
  if (needs.traces_library(exercise)) {
    shortcut.flags =
        flags_.get(needs.named(), [&] { return trace_only(needs.named(), compiler_.readable()); });
  }
  return shortcut;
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
  if (extras.lean) {
    shortcut.fuller = [&, library = extras.library] {
      return with_instances({.library = library, .instances = true}, exercise, given, needs);
    };
  }
  return shortcut;
}

const Instances& Shortcuts::common_instances() const {
  return instances(InstanceList::common(), resource("harness/standard.hpp"));
}

/// Few files crash, so a header for each costly library would seldom repay its making.
Shortcut Shortcuts::for_sanitized_build() const {
  return header_alone({.sanitized = true});
}

PrecompiledHeader::Extras Shortcuts::extras_for(const std::vector<SourceFile>& files,
                                                const std::vector<SourceFile>& given) const {
  PrecompiledHeader::Extras extras{.library = costly_library(files.front()), .instances = true};
  if (!extras.library.empty()) {
    extras.lean = true;
    const PrecompiledHeader& lean = *header_alone(extras).header;
    const auto needs_more = [&](const SourceFile& file) { return lean.is_too_lean_for(file); };
    extras.lean = lean.is_usable() && std::ranges::none_of(files, needs_more) &&
                  std::ranges::none_of(given, needs_more);
  }
  return extras;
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

}  // namespace grader
