#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "grader/steps/calls.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"

namespace grader::steps {
namespace {

std::string_view text_of(const Value& value) {
  if (!value.is<Str>()) {
    throw Raised("TypeError", "must be str, not " + type_name(value));
  }
  return value.as<Str>().bytes();
}

Value paid_for(std::string_view text) {
  spend_on_items(1);
  spend_on_bytes(text.size());
  return std::string(text);
}

Value join(Self self, Invoked call) {
  const Values items = collect(call.args[0]);
  std::string joined;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (!items[at].is<Str>()) {
      throw Raised("TypeError", fmt::format("sequence item {}: expected str instance, {} found", at,
                                            type_name(items[at])));
    }
    spend_on_bytes(text_of(self).size() + text_of(items[at]).size());
    joined.append(at == 0 ? "" : text_of(self)).append(text_of(items[at]));
  }
  return joined;
}

/// Removes and returns the leading run of white space or, if not `of_spaces`, of other characters.
std::string_view take_run(std::string_view& text, bool of_spaces) {
  const char* const begin = text.data();
  for (auto rest = text; !rest.empty() && take_character(rest).is_space() == of_spaces;) {
    text = rest;
  }
  return {begin, text.data()};
}

Values split_words(std::string_view text, std::size_t most_cuts) {
  spend(text.size());
  Values words;
  for (take_run(text, true); !text.empty(); take_run(text, true)) {
    if (words.size() == most_cuts) {
      words.push_back(paid_for(text));
      break;
    }
    words.push_back(paid_for(take_run(text, false)));
  }
  return words;
}

Values split_at(std::string_view text, std::string_view separator, std::size_t most_cuts) {
  if (separator.empty()) {
    throw Raised("ValueError", "empty separator");
  }
  Values pieces;
  for (auto at = find_text(text, separator);
       at != std::string_view::npos && pieces.size() < most_cuts; at = find_text(text, separator)) {
    pieces.push_back(paid_for(text.substr(0, at)));
    text.remove_prefix(at + separator.size());
  }
  pieces.push_back(paid_for(text));
  return pieces;
}

Value split(Self self, Invoked call) {
  const Value separator = call.arg_or(0, call.keyword_or("sep", None{}));
  const Int limit = to_int(call.arg_or(1, -1));
  const std::size_t most_cuts = limit < 0 ? std::string_view::npos : to_count(limit);
  return make_list(separator.is<None>() ? split_words(text_of(self), most_cuts)
                                        : split_at(text_of(self), text_of(separator), most_cuts));
}

Value stripped(Self self, Invoked call) {
  const Value characters = call.arg_or(0, None{});
  if (characters.is<None>()) {
    return paid_for(strip(text_of(self)));
  }
  std::set<char32_t> unwanted;
  for (auto rest = text_of(characters); !rest.empty(); spend(1)) {
    unwanted.insert(take_character(rest).code);
  }
  return paid_for(strip(text_of(self), [&](Character c) { return unwanted.contains(c.code); }));
}

template <bool at_start>
Value has_affix(Self self, Invoked call) {
  const Value& given = call.args[0];
  const Values affixes = given.is<Tuple>() ? collect(given) : Values{given};
  return std::ranges::any_of(affixes, [&](const Value& affix) {
    spend(text_of(affix).size() / 16);
    return at_start ? text_of(self).starts_with(text_of(affix))
                    : text_of(self).ends_with(text_of(affix));
  });
}

Value count_substring(Self self, Invoked call) {
  std::string_view text = text_of(self);
  const std::string_view needle = text_of(call.args[0]);
  if (needle.empty()) {
    return self.as<Str>().size() + 1;
  }
  Int found = 0;
  for (auto at = find_text(text, needle); at != std::string_view::npos;
       at = find_text(text, needle)) {
    text.remove_prefix(at + needle.size());
    ++found;
  }
  return found;
}

}  // namespace

const Methods& string_methods() {
  static const Methods methods{
      {"count", {{1, 1}, count_substring}},
      {"endswith", {{1, 1}, has_affix<false>}},
      {"join", {{1, 1}, join}},
      {"split", {{0, 2, {"sep"}}, split}},
      {"startswith", {{1, 1}, has_affix<true>}},
      {"strip", {{0, 1}, stripped}},
  };
  return methods;
}

}  // namespace grader::steps
