#include "grader/run/reordering.hpp"

#include <algorithm>
#include <cstdint>

#include "grader/util/text.hpp"

namespace grader {
namespace {

using DictItems = std::vector<std::string>;

/// Finds the dict literals in a text. Each is split at its commas, with spaces and quotes removed.
std::vector<DictItems> dicts_in(std::string_view text) {
  std::vector<DictItems> found;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{') {
      open.push_back(at + 1);
    } else if (text[at] == '}' && !open.empty()) {
      std::string inside(text.substr(open.back(), at - open.back()));
      open.pop_back();
      std::erase_if(inside, [](char byte) {
        return byte == '"' || byte == '\'' || byte == ' ' || byte == '\n';
      });
      if (const auto items = split(inside, ','); inside.find(':') != std::string::npos) {
        std::erase(found.emplace_back(items.begin(), items.end()), "");
      }
    }
  }
  return found;
}

enum class Echo : std::uint8_t { none, same_order, other_order };

/// Whether a step's expected output repeats a dict from its source or from the steps that it needs.
Echo echo_in(const Case& where, const Step& step) {
  const auto wanted = dicts_in(step.want);
  if (wanted.empty()) {
    return Echo::none;
  }
  std::string sources = step.source;
  for (const auto* earlier : {&step.needs, &step.after}) {
    for (const std::size_t index : *earlier) {
      sources += index < where.steps.size() ? where.steps[index].source : "";
    }
  }
  Echo echo = Echo::none;
  for (const DictItems& given : dicts_in(sources)) {
    for (const DictItems& each : wanted) {
      if (std::ranges::is_permutation(given, each)) {
        echo = std::max(echo, given == each ? Echo::same_order : Echo::other_order);
      }
    }
  }
  return echo;
}

}  // namespace

bool asks_for_order(const Case& where, const Step& step) {
  return echo_in(where, step) != Echo::none &&
         std::ranges::any_of(where.steps, [&](const Step& other) {
           return other.part == step.part && echo_in(where, other) == Echo::other_order;
         });
}

}  // namespace grader
