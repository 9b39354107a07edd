#include "grader/run/reply_fields.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

using nlohmann::json;

namespace {

constexpr int max_reply_depth = 128;

/// Checks the depth before parsing, because JSON documents are copied and compared by recursion.
void require_shallow(std::string_view line) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') {
      in_string = !in_string;
    } else if (in_string) {
      at += line[at] == '\\' ? 1U : 0U;
    } else if (line[at] == ']' || line[at] == '}') {
      --depth;
    } else if ((line[at] == '[' || line[at] == '{') && ++depth > max_reply_depth) {
      throw MalformedReply("nested too deeply");
    }
  }
}

}  // namespace

void read_line(std::string_view line, const std::function<void(const json&)>& read) {
  require_shallow(line);
  try {
    read(parse_json(line));
  } catch (const json::parse_error&) {
    throw MalformedReply("not JSON");
  } catch (const json::exception&) {
    throw MalformedReply("a field that is missing, or of the wrong type");
  } catch (const steps::MalformedValue& error) {
    throw MalformedReply(abbreviate(error.what(), 200));
  }
}

std::string short_text(const json& message, const char* key) {
  return abbreviate(message.value(key, ""), 500);
}

std::uint64_t whole_number(const json& number, std::uint64_t most) {
  if (!number.is_number_unsigned() || number.get<std::uint64_t>() > most) {
    throw MalformedReply("a number out of range");
  }
  return number.get<std::uint64_t>();
}

std::vector<Answer::Change> changes_in(const json& message, const steps::DecodeHook& handles) {
  std::vector<Answer::Change> found;
  if (const auto changed = message.find("changed"); changed != message.end()) {
    for (const auto& [key, value] : changed->get_ref<const json::object_t&>()) {
      std::size_t position = 0;
      const char* end = key.data() + key.size();
      if (const auto read = std::from_chars(key.data(), end, position);
          read.ptr != end || read.ec != std::errc()) {
        throw MalformedReply("a key of \"changed\" that is not a position");
      }
      found.push_back({position, steps::from_json(value, handles)});
    }
  }
  return found;
}

}  // namespace grader
