#include "grader/checks/calls/reply.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "grader/run/reply_fields.hpp"

namespace grader {
namespace {

using nlohmann::json;

reply::Returned returned(const json& message, const steps::DecodeHook& handles) {
  reply::Returned reply{.aliases_argument = message.contains("alias"),
                        .uses_float = message.contains("single")};
  reply.answer.result = steps::from_json(message.at("result"), handles);
  reply.answer.changed = changes_in(message, handles);
  return reply;
}

reply::Threw threw(const json& message, const steps::DecodeHook& handles) {
  reply::Threw reply{.type = short_text(message, "raised")};
  reply.bases = message.value("bases", std::vector<std::string>());
  if (message.contains("base")) {
    reply.bases.push_back(short_text(message, "base"));
  }
  reply.message = short_text(message, "message");
  reply.changed = changes_in(message, handles);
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
  Reply reply;
  read_line(line, [&](const json& message) { reply = classify(message, handles); });
  return reply;
}

}  // namespace grader
