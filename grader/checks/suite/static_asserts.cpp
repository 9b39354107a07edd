#include "grader/checks/suite/static_asserts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/util/text.hpp"

namespace grader::suites {
namespace {

const std::string static_assert_group = "static_assert.";

}  // namespace

std::vector<StaticAssert> static_asserts_in(const std::string& file, const std::string& text) {
  std::string prefix = file;
  std::ranges::replace_if(
      prefix, [](char each) { return !is_name_letter(each); }, '_');
  std::vector<StaticAssert> found;
  std::size_t outer_end = 0;
  for (const Item& item : outline(text)) {
    if (item.name == "static_assert" && item.begin_offset >= outer_end && !item.unterminated) {
      found.push_back(
          {item, fmt::format("{}{}_{}", static_assert_group, prefix, found.size() + 1)});
    }
    outer_end = std::max(outer_end, item.end_offset);
  }
  return found;
}

std::string with_static_asserts_as_tests(const std::string& file, std::string text,
                                         const Framework& framework) {
  std::vector<StaticAssert> all = static_asserts_in(file, text);
  std::ranges::reverse(all);
  for (const StaticAssert& each : all) {
    const std::string name = each.test.substr(static_assert_group.size());
    text.insert(each.end_offset, " }");
    text.insert(each.begin_offset,
                fmt::format(fmt::runtime(framework.test_head), "static_assert", name) + " { ");
  }
  return text;
}

bool is_static_assert(const std::string& test) {
  return test.find(static_assert_group) != std::string::npos;
}

std::optional<Item> static_assert_at(const std::string& text, int line) {
  for (const Item& item : outline(text)) {
    if (item.name == "static_assert" && item.start.line <= line && line <= item.end.line) {
      return item;
    }
  }
  return std::nullopt;
}

}  // namespace grader::suites
