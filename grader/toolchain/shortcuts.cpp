#include "grader/toolchain/shortcuts.hpp"

#include <future>

namespace grader {

Shortcut Shortcuts::for_build(const Exercise& exercise, const RuleNeeds& needs,
                              const SourceFile& file) const {
  const std::string library = costly_library(file);
  // With an empty cache each takes seconds, so they are made side by side.
  auto coming = std::async(std::launch::async, [&] {
    return &instances(InstanceList::common(), resource("harness/standard.hpp"));
  });
  Shortcut shortcut = header_alone({.library = library, .instances = true});
  const Instances& common = *coming.get();

  const auto suits = [&](const Instances& each) {
    return each.is_usable() && !(needs.traces_library(exercise) && each.may_hide(needs.named()));
  };
  if (!shortcut.header->is_usable() || !suits(common)) {
    return header_alone({.library = library});
  }
  shortcut.objects.push_back(common.object());
  if (const auto list = InstanceList::of(exercise); !list.definitions.empty()) {
    const Instances& own = instances(list, header_alone({.instances = true}).header->file());
    if (suits(own)) {
      shortcut.includes.push_back(own.declarations());
      shortcut.objects.push_back(own.object());
    }
  }
  return shortcut;
}

Shortcut Shortcuts::for_sanitized_build(const SourceFile& file) const {
  // Few files crash, so a header for a lesser library would seldom repay its making.
  const std::string library = costly_library(file);
  return header_alone({.library = library == whole_library ? library : "", .sanitized = true});
}

Shortcut Shortcuts::header_alone(const PrecompiledHeader::Extras& extras) const {
  const PrecompiledHeader& header =
      headers_.get(extras, [&] { return PrecompiledHeader(compiler_, cache_, extras); });
  return {&header, {header.file()}};
}

const Instances& Shortcuts::instances(const InstanceList& list, const fs::path& header) const {
  return instances_.get(list.definitions,
                        [&] { return Instances(compiler_, cache_, list, header); });
}

}  // namespace grader
