#include "grader/assignment/check_format.hpp"

#include <algorithm>

namespace grader {
namespace {

std::vector<const CheckFormat*>& registered_formats() {
  static std::vector<const CheckFormat*> formats;
  return formats;
}

}  // namespace

void register_check_formats(std::vector<const CheckFormat*> formats) {
  registered_formats() = std::move(formats);
}

const CheckFormat* format_in(const JsonView& field, std::string CheckFormat::Keys::*which) {
  const auto found = std::ranges::find_if(registered_formats(), [&](const CheckFormat* format) {
    return field.find(format->keys().*which).has_value();
  });
  return found == registered_formats().end() ? nullptr : *found;
}

std::vector<std::string> with_formats_keys(std::vector<std::string> keys,
                                           std::string CheckFormat::Keys::*which) {
  for (const CheckFormat* format : registered_formats()) {
    if (!(format->keys().*which).empty()) {
      keys.push_back(format->keys().*which);
    }
  }
  return keys;
}

}  // namespace grader
