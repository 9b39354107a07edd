#include "grader/tools/review/requests.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/store/decisions.hpp"
#include "grader/util/unicode.hpp"

namespace grader::review {
namespace {

using Json = nlohmann::json;
using Kind = Decision::Kind;

/// What a kind of decision is about, and which fields it has.
struct DecisionFields {
  std::string_view name;
  bool has_student;
  std::optional<bool> has_part;  ///< Absent if it may or may not.
  bool has_id;
  bool has_text;
};

/// In the order of Decision::Kind.
constexpr std::array<DecisionFields, 10> shapes = {{{"part", false, true, false, false},
                                                    {"from_zero", false, true, false, false},
                                                    {"item", false, true, true, true},
                                                    {"applied", true, true, true, false},
                                                    {"comment", true, true, true, true},
                                                    {"seen", true, {}, false, false},
                                                    {"apart", true, true, false, false},
                                                    {"adjustment", true, false, true, true},
                                                    {"days_late", true, false, false, false},
                                                    {"override", true, true, false, true}}};

constexpr std::size_t max_text_bytes = 2000;
constexpr std::size_t max_name_bytes = 80;
constexpr Points max_added_points{100'000};

void require(bool holds, const Message& otherwise) {
  if (!holds) {
    throw InputError(say(otherwise));
  }
}

std::string typed_text(const Json& json, const char* key) {
  return std::string(cell_text(printable(json.value(key, ""))));
}

Points read_signed_points(const std::string& text, Points max) {
  for (const std::string_view sign : {"-", "−", "+"}) {
    if (text.starts_with(sign)) {
      const Points size = read_points(text.substr(sign.size()), max);
      return {sign == "+" ? size.hundredths : -size.hundredths};
    }
  }
  return read_points(text, max);
}

Decision read_subject(const Json& json, const MarkedClass& marked) {
  const auto* shape = std::ranges::find(shapes, json.value("kind", ""), &DecisionFields::name);
  const std::string key = json.value("student", "");
  Decision decision{.part = json.value("part", ""), .id = json.value("id", "")};
  if (shape == shapes.end() || shape->has_student == key.empty() ||
      shape->has_part == decision.part.empty() || shape->has_id == decision.id.empty()) {
    throw InputError("this is no decision that the marking page makes");
  }
  decision.kind = static_cast<Kind>(shape - shapes.begin());
  decision.student = key.empty() ? "" : marked.ledger().students[marked.student_with(key)].id;
  decision.is_withdrawn = json.value("is_withdrawn", false);
  if (decision.kind != Kind::part) {
    marked.screen_named(decision.part);
  }
  return decision;
}

void read_content(const Json& json, const MarkedClass& marked, Decision& decision) {
  const ClassResults& results = marked.results();
  const std::string points = typed_text(json, "points");
  if (decision.kind == Kind::part) {
    decision.points = read_points(points, max_added_points);
  } else if (decision.kind == Kind::override) {
    decision.points = read_points(points, results.parts[*marked.screen_named(decision.part)].max);
  } else if (decision.kind == Kind::item) {
    decision.points =
        read_signed_points(points, results.parts[*marked.screen_named(decision.part)].max);
  } else if (decision.kind == Kind::adjustment) {
    decision.points = read_signed_points(points, results.max);
  }
  if (shapes.at(static_cast<std::size_t>(decision.kind)).has_text) {
    decision.text = typed_text(json, "text");
    require(!decision.text.empty(), {"review.needs_text"});
    require(decision.text.size() <= max_text_bytes, {"review.long_text"});
  }
  const Json number = json.value("number", Json(0));
  require(number.is_number_integer() && number >= (decision.kind == Kind::comment ? 1 : 0) &&
              number <= 1'000'000,
          {"review.bad_number"});
  decision.number = number;
  decision.place = json.value("place", "");
  decision.code = json.value("code", "");
}

bool is_as_shown(const std::optional<Decision>& current, const Json& was,
                 const MarkedClass& marked) {
  if (!current || !was.is_object()) {
    return !current && !was.is_object();
  }
  const Json now = json_of(*current, marked);
  return std::ranges::all_of(std::array{"points", "text", "place", "number"},
                             [&](const char* key) { return now[key] == was.value(key, Json()); });
}

void check_new_part(const Decision& part, const Ledger& ledger) {
  const auto is_namesake = [&](const LedgerPart& other) {
    return folded(other.name) == folded(part.part);
  };
  require(part.part == cell_text(printable_line(part.part)) && part.part.size() <= max_name_bytes &&
              std::ranges::none_of(ledger.parts, is_namesake),
          {"review.bad_part_name", {{"part", part.part}}});
}

/// A part may not be removed while it has marks or comments, nor made worth less than an override.
void check_part(const Decision& part, const MarkedClass& marked) {
  const Ledger& ledger = marked.ledger();
  if (!part.is_withdrawn &&
      std::ranges::count(ledger.parts, part.place, &LedgerPart::exercise) == 0) {
    throw InputError("there is no exercise \"" + part.place + "\"");
  }
  const auto at = position_of(ledger.parts, part.part);
  if (!at || !ledger.parts[*at].is_added()) {
    check_new_part(part, ledger);
    return;
  }
  for (const StudentResult& student : marked.results().students) {
    const PartResult& result = student.parts[*at];
    if (part.is_withdrawn) {
      require(!result.has_decisions(), {"review.part_in_use", {{"part", part.part}}});
    } else if (result.overridden) {
      require(result.overridden->points <= part.points,
              {"review.part_too_small", {{"points", result.overridden->points.text()}}});
    }
  }
}

/// Whether everybody who has an item afterwards has one that exists.
bool keeps_items_whole(const Decisions& changes, const Decisions& before) {
  const auto holds = [&](const Decision& subject) {
    const Decision* changed = find_decision(changes, subject);
    return changed != nullptr ? !changed->is_withdrawn : before.contains(subject);
  };
  const auto is_whole = [&](const Decision& each) {
    return each.kind != Kind::applied || !holds(each) ||
           holds({Kind::item, "", each.part, each.id});
  };
  const bool removes_item = std::ranges::any_of(
      changes, [](const Decision& each) { return each.kind == Kind::item && each.is_withdrawn; });
  return std::ranges::all_of(changes, is_whole) &&
         (!removes_item || std::ranges::all_of(before, is_whole));
}

}  // namespace

Json json_of(const Decision& decision, const MarkedClass& marked) {
  const auto student = position_with_id(marked.ledger().students, decision.student);
  const bool is_signed = decision.kind == Kind::item || decision.kind == Kind::adjustment;
  Json json;
  json["kind"] = shapes.at(static_cast<std::size_t>(decision.kind)).name;
  json["student"] = student ? marked.key_of(*student) : "";
  json["part"] = decision.part;
  json["id"] = decision.id;
  json["points"] = is_signed ? signed_text(decision.points) : decision.points.text();
  json["text"] = decision.text;
  json["place"] = decision.place;
  json["number"] = decision.number;
  json["code"] = decision.code;
  json["is_withdrawn"] = decision.is_withdrawn;
  return json;
}

std::vector<Decision> read_decisions(const Json& request, const MarkedClass& marked) {
  Decisions changes;
  for (const Json& json : request) {
    Decision decision = read_subject(json, marked);
    if (!decision.is_withdrawn) {
      read_content(json, marked, decision);
    }
    const auto current = marked.find(decision);
    if (decision.kind == Kind::part && (current || !decision.is_withdrawn)) {
      check_part(decision, marked);
    }
    if (!is_as_shown(current, json.value("was", Json()), marked)) {
      throw Conflict(say({"review.conflict"}));
    }
    if ((decision.kind == Kind::part && request.size() > 1) || !changes.insert(decision).second) {
      throw InputError("these decisions cannot be saved together");
    }
  }
  if (!keeps_items_whole(changes, marked.ledger().decisions)) {
    throw Conflict(say({"review.conflict"}));
  }
  return {changes.begin(), changes.end()};
}

}  // namespace grader::review
