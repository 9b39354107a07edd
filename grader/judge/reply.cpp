#include "grader/judge/reply.hpp"

#include <charconv>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using nlohmann::json;

constexpr int max_depth = 128;

/// Done on the text, because a document is copied and compared by recursion.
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
    } else if ((line[at] == '[' || line[at] == '{') && ++depth > max_depth) {
      throw MalformedReply("nested too deeply");
    }
  }
}

std::string short_text(const json& message, const char* key) {
  return abbreviate(message.value(key, ""), 500);
}

std::uint64_t whole_number(const json& number, std::uint64_t most = UINT64_MAX) {
  if (!number.is_number_unsigned() || number.get<std::uint64_t>() > most) {
    throw MalformedReply("a number out of range");
  }
  return number.get<std::uint64_t>();
}

std::vector<Answer::Change> changes(const json& message, const steps::DecodeHook& handles) {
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

reply::Returned returned(const json& message, const steps::DecodeHook& handles) {
  reply::Returned reply{.aliases_argument = message.contains("alias")};
  reply.answer.result = steps::from_json(message.at("result"), handles);
  reply.answer.changed = changes(message, handles);
  return reply;
}

reply::Threw threw(const json& message, const steps::DecodeHook& handles) {
  reply::Threw reply{.type = short_text(message, "raised"), .base = short_text(message, "base")};
  reply.message = short_text(message, "message");
  reply.changed = changes(message, handles);
  return reply;
}

reply::Unavailable unavailable(const json& message) {
  using Why = reply::Unavailable::Why;
  static const std::map<std::string, Why> reasons = {{"missing", Why::missing},
                                                     {"signature", Why::signature},
                                                     {"broken", Why::broken},
                                                     {"mismatch", Why::mismatch}};
  const auto why = reasons.find(message.at("unavailable").get<std::string>());
  if (why == reasons.end()) {
    throw MalformedReply("an unknown reason for \"unavailable\"");
  }
  return {why->second,
          {short_text(message, "file"),
           static_cast<int>(whole_number(message.value("line", json(0U)), INT32_MAX)),
           short_text(message, "message")}};
}

Reply classify(const json& message, const steps::DecodeHook& handles) {
  if (message.contains("result")) {
    return returned(message, handles);
  }
  if (message.contains("done")) {
    return reply::Done{};
  }
  if (message.contains("pull")) {
    return reply::Pull{whole_number(message.at("pull"))};
  }
  if (message.contains("raised")) {
    return threw(message, handles);
  }
  if (message.contains("unavailable")) {
    return unavailable(message);
  }
  if (message.contains("event")) {
    return reply::Event{short_text(message, "event"),
                        whole_number(message.value("address", json(0U)))};
  }
  if (message.contains("protocol") && whole_number(message.at("protocol")) == 1) {
    return reply::Hello{};
  }
  throw MalformedReply("not a message of protocol 1");
}

}  // namespace

Reply parse_reply(std::string_view line, const steps::DecodeHook& handles) {
  require_shallow(line);
  try {
    return classify(json::parse(line), handles);
  } catch (const json::parse_error&) {
    throw MalformedReply("not JSON");
  } catch (const json::exception&) {
    throw MalformedReply("a field that is missing, or of the wrong type");
  } catch (const steps::MalformedValue& error) {
    throw MalformedReply(abbreviate(error.what(), 200));
  }
}

}  // namespace grader
