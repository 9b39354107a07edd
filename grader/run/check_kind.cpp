#include "grader/run/check_kind.hpp"

#include "grader/assignment/check_format.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

std::vector<const CheckKind*>& registered_kinds() {
  static std::vector<const CheckKind*> kinds;
  return kinds;
}

}  // namespace

void register_check_kinds(std::vector<const CheckKind*> kinds) {
  std::vector<const CheckFormat*> formats;
  for (const CheckKind* kind : kinds) {
    if (kind->format() != nullptr) {
      formats.push_back(kind->format());
    }
  }
  register_check_formats(std::move(formats));
  registered_kinds() = std::move(kinds);
}

const std::vector<const CheckKind*>& all_check_kinds() {
  return registered_kinds();
}

const CheckKind& check_kind_for(const Exercise& exercise, std::optional<Language> language) {
  for (const CheckKind* kind : all_check_kinds()) {
    if (kind->takes(exercise, language)) {
      return *kind;
    }
  }
  throw Fault("no kind of check can grade " + exercise.name);
}

}  // namespace grader
