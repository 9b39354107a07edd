#include "grader/intake/lms_names.hpp"

#include "grader/intake/names.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

bool is_id(std::string_view text) {
  return is_number(text) && !text.starts_with('0');
}

std::string joined(const std::vector<std::string_view>& words, std::size_t from, std::size_t to) {
  return join({words.begin() + static_cast<std::ptrdiff_t>(from),
               words.begin() + static_cast<std::ptrdiff_t>(to)},
              "_");
}

}  // namespace

std::optional<Label> moodle_label(std::string_view name) {
  constexpr std::string_view marker = "_assignsubmission_";
  const auto at = name.find(marker);
  if (at == std::string_view::npos || at == 0) {
    return std::nullopt;
  }
  const auto before = split(name.substr(0, at), '_');
  const auto after = split(name.substr(at + marker.size()), '_');
  const bool has_number = before.size() > 1 && is_number(before.back());
  return Label{.lms = Lms::moodle,
               .owner = joined(before, 0, before.size() - (has_number ? 1 : 0)),
               .number = std::string(has_number ? before.back() : ""),
               .file = joined(after, 1, after.size())};
}

std::optional<Label> canvas_label(std::string_view name) {
  const auto words = split(name, '_');
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    const bool is_anonymous = words[at - 1] == "anon" && (at == 1 || words[0] == "LATE");
    const bool is_upload = is_id(words[at + 1]) && at + 2 < words.size();
    const bool is_typed =
        at + 2 == words.size() && is_one_of(words.back(), {"text.html", "link.html"});
    if ((!is_anonymous && !is_id(words[at])) || (!is_upload && !is_typed)) {
      continue;
    }
    const bool is_late = is_one_of(words[is_anonymous ? 0 : at - 1], {"LATE", "late"});
    return Label{.lms = Lms::canvas,
                 .owner = is_anonymous ? "" : joined(words, 0, at - (is_late ? 1 : 0)),
                 .number = joined(words, at - (is_anonymous ? 1 : 0), at + 1),
                 .file = joined(words, at + (is_upload ? 2 : 1), words.size()),
                 .attachment = std::string(is_upload ? words[at + 1] : ""),
                 .is_late = is_late};
  }
  return std::nullopt;
}

}  // namespace grader::intake
