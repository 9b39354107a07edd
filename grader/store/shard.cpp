#include "grader/store/shard.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>

#include "grader/store/kept_files.hpp"
#include "grader/store/versions.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/json_view.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

constexpr int shard_format = 1;

fs::path label_file(const fs::path& results) {
  return results / "evidence" / "shard.json";
}

/// Returns 0 if the text is not a whole number.
std::size_t whole_number(std::string_view text) {
  std::size_t number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

Shard Shard::parse(const std::string& text) {
  const auto halves = split(text, '/');
  const Shard shard{whole_number(trim(halves.front())), whole_number(trim(halves.back()))};
  if (halves.size() != 2 || shard.index == 0 || shard.index > shard.count ||
      shard.count > max_count) {
    throw InputError(fmt::format(
        "--shard {}: write it as I/N, such as 2/8, with I from 1 to N, and N at most {}", text,
        max_count));
  }
  return shard;
}

std::string Shard::text() const {
  return fmt::format("{}/{}", index, count);
}

bool Shard::has(const std::string& id) const {
  return count == 1 || std::stoull(sha256(id).substr(0, 16), nullptr, 16) % count + 1 == index;
}

ShardLabel ShardLabel::of(Shard shard, const std::vector<Submission>& whole_class) {
  std::vector<std::string> people;
  for (const Submission& student : whole_class) {
    people.insert(people.end(), {student.id, student.name, student.group});
  }
  return {shard, sha256_of_all(people), tools_version("")};
}

std::optional<ShardLabel> ShardLabel::find(const fs::path& results) {
  if (!is_there(label_file(results))) {
    return std::nullopt;
  }
  const JsonView json = JsonView::load(label_file(results));
  if (json.at("format").integer(1, std::numeric_limits<int>::max()) > shard_format) {
    json.fail("this was written by a newer grader; upgrade to read it");
  }
  const auto count = json.at("of").integer(1, Shard::max_count);
  const auto index = json.at("shard").integer(1, count);
  return ShardLabel{{static_cast<std::size_t>(index), static_cast<std::size_t>(count)},
                    json.at("roll").text(),
                    json.at("grader").text(),
                    json.flag("finished")};
}

void ShardLabel::keep(const fs::path& results) const {
  replace_file(label_file(results), json_text({{"format", shard_format},
                                               {"shard", shard.index},
                                               {"of", shard.count},
                                               {"roll", roll},
                                               {"grader", grader},
                                               {"finished", is_finished}}));
}

}  // namespace grader
