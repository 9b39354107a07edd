#include "grader/intake/lms_names.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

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

/// Parses a Canvas name, taking the first possible number from word `from` on as the user's id.
std::optional<Label> label_from(std::string_view name, std::size_t from) {
  const auto words = split(name, '_');
  for (std::size_t at = from; at + 1 < words.size(); ++at) {
    const bool is_anonymous = words[at - 1] == "anon" && (at == 1 || words[0] == "LATE");
    const bool is_upload = is_id(words[at + 1]) && at + 2 < words.size();
    const bool is_typed =
        at + 2 == words.size() && is_one_of(words.back(), {"text.html", "link.html"});
    if ((!is_anonymous && !is_id(words[at])) || (!is_upload && !is_typed)) {
      continue;
    }
    const bool is_late = is_one_of(words[is_anonymous ? 0 : at - 1], {"LATE", "late"});
    return Label{.owner = is_anonymous ? "" : joined(words, 0, at - (is_late ? 1 : 0)),
                 .number = joined(words, at - (is_anonymous ? 1 : 0), at + 1),
                 .file = joined(words, at + (is_upload ? 2 : 1), words.size()),
                 .attachment = std::string(is_upload ? words[at + 1] : ""),
                 .is_late = is_late};
  }
  return std::nullopt;
}

/// Parses the name again, assuming that the user id in `first` is really the end of a group's name.
/// Canvas leaves no other number between underscores in a name.
std::optional<Label> second_reading(std::string_view name, const Label& first) {
  if (first.is_late || first.owner.empty()) {
    return std::nullopt;
  }
  auto second = label_from(name, split(first.owner, '_').size() + 1);
  return second && second->owner == first.owner + "_" + first.number ? second : std::nullopt;
}

/// Returns the order of magnitude, which is similar for the file numbers of one assignment.
double size_of(const std::string& number) {
  return std::log10(std::strtod(number.c_str(), nullptr));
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
  return Label{.owner = joined(before, 0, before.size() - (has_number ? 1 : 0)),
               .number = std::string(has_number ? before.back() : ""),
               .file = joined(after, 1, after.size())};
}

std::optional<Label> canvas_label(std::string_view name) {
  return label_from(name, 1);
}

CanvasNames::CanvasNames(const std::vector<std::string>& names, std::set<std::string> users)
    : users_(std::move(users)) {
  std::vector<double> attachments;
  for (const std::string& name : names) {
    if (const auto first = canvas_label(name);
        first && !first->attachment.empty() && !second_reading(name, *first)) {
      attachments.push_back(size_of(first->attachment));
    }
  }
  std::ranges::sort(attachments);
  if (!attachments.empty()) {
    usual_attachment_ = attachments[attachments.size() / 2];
  }
}

std::optional<Label> CanvasNames::label(std::string_view name) const {
  auto first = canvas_label(name);
  auto second = first ? second_reading(name, *first) : std::nullopt;
  if (!first || !second) {
    return first;
  }
  if (users_.contains(first->number) != users_.contains(second->number)) {
    return users_.contains(first->number) ? first : second;
  }
  if (second->attachment.empty()) {
    return second;  // Few students upload a text.html.
  }
  const double one = size_of(first->attachment);
  const double other = size_of(second->attachment);
  if (usual_attachment_) {
    return std::abs(other - *usual_attachment_) < std::abs(one - *usual_attachment_) ? second
                                                                                     : first;
  }
  // Group numbers are small, and a site has more files than users, so file numbers are larger.
  return first->number.size() <= 2 && one < other ? second : first;
}

}  // namespace grader::intake
