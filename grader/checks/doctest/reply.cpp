#include "grader/checks/doctest/reply.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "grader/run/reply_fields.hpp"

namespace grader::python::reply {
namespace {

using nlohmann::json;

std::optional<Trouble> trouble_in(const json& message) {
  constexpr std::array<std::string_view, 11> kinds = {
      "exception", "recursion", "import",  "missing",    "broken", "broken_file",
      "signature", "memory",    "endless", "breakpoint", "library"};
  const auto field = message.find("trouble");
  if (field == message.end()) {
    return std::nullopt;
  }
  const auto* kind = std::ranges::find(kinds, short_text(*field, "kind"));
  if (kind == kinds.end()) {
    throw MalformedReply("an unknown kind of trouble");
  }
  Trouble trouble{.kind = static_cast<Trouble::Kind>(kind - kinds.begin())};
  trouble.file = short_text(*field, "file");
  trouble.line = static_cast<int>(whole_number(field->at("line"), INT32_MAX));
  trouble.detail = short_text(*field, "detail");
  trouble.name = short_text(*field, "name");
  return trouble;
}

Ended ended(const json& message) {
  Ended reply{.trouble = trouble_in(message)};
  reply.types = message.value("types", std::vector<std::string>());
  reply.has_pieces = message.value("wrote", false);
  for (const json& piece : message.value("pieces", json::array())) {
    reply.pieces.push_back(
        {piece.at(0).get<std::string>(), piece.at(1).get<bool>(), piece.at(2).get<bool>()});
  }
  reply.code = message.value("code", "");
  reply.is_contained = message.value("contained", false);
  if (message.contains("raised")) {
    reply.raised = message.at("raised").get<std::string>();
  }
  if (message.contains("sides")) {
    const auto sides = message.at("sides").get<std::array<std::string, 3>>();
    reply.sides.assign(sides.begin(), sides.end());
  }
  return reply;
}

StandInCall call(const json& field, bool is_answered) {
  StandInCall reply{.is_answered = is_answered};
  reply.call.function = short_text(field, "function");
  for (const json& argument : field.at("args").get_ref<const json::array_t&>()) {
    reply.call.arguments.push_back(steps::from_json(argument));
  }
  if (is_answered) {
    reply.call.answer.result = steps::from_json(field.at("result"));
    reply.call.answer.changed = changes_in(field, {});
    reply.call.answer.printed = field.at("printed").get<std::string>();
  }
  return reply;
}

Any classify(const json& message) {
  if (message.contains("ended")) {
    return ended(message);
  }
  if (message.contains("event")) {
    Observation event{.trouble = trouble_in(message)};
    event.event = short_text(message, "event");
    event.name = short_text(message, "name");
    event.detail = short_text(message, "detail");
    return event;
  }
  if (message.contains("question")) {
    Query question{.number = whole_number(message.at("question"))};
    question.spelling = short_text(message, "spelling");
    if (message.contains("value")) {
      question.value = steps::from_json(message.at("value"));
    }
    return question;
  }
  return message.contains("ask") ? call(message.at("ask"), false)
                                 : call(message.at("answered"), true);
}

}  // namespace

Any parse(std::string_view line) {
  Any reply;
  read_line(line, [&](const json& message) { reply = classify(message); });
  return reply;
}

}  // namespace grader::python::reply
