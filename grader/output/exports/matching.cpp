#include "grader/output/exports/matching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/intake/person_names.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::exports {
namespace {

using People = std::set<const Person*>;

/// Folds a name, and removes commas and the characters that Moodle drops from file names.
std::string plain(std::string_view name) {
  std::string text = folded(name);
  std::erase_if(text, [](char c) {
    return std::string_view(",&<>\"`|':\\/").find(c) != std::string_view::npos;
  });
  return folded(text);
}

/// Whether a plain() name is the placeholder that blind marking shows instead of a real name.
bool is_hidden(const std::string& name) {
  return name.empty() || name.starts_with("participant");
}

/// One shared word is enough, since a site may order or shorten names differently in zip and sheet.
bool could_be_one_person(const std::string& one, const std::string& other) {
  const std::string first = plain(one);
  const std::string second = plain(other);
  const auto words = split(first, ' ');
  return is_hidden(first) || is_hidden(second) ||
         std::ranges::find_first_of(words, split(second, ' ')) != words.end();
}

class RosterIndex {
 public:
  explicit RosterIndex(const Roster& roster)
      : lms_(roster.kind == Roster::Kind::moodle ? Lms::moodle : Lms::canvas) {
    for (const Person& person : roster.people) {
      by_id_[person.id].insert(&person);
      by_key_[folded(person.id)].insert(&person);
      for (const auto& key : person.keys) {
        by_key_[folded(key)].insert(&person);
      }
      if (!person.group.empty()) {
        by_group_[plain(person.group)].insert(&person);
      }
    }
  }

  /// The people on the sheet whose work this is. There are several only for a group.
  People owners(const StudentResult& result) const {
    if (result.lms == Lms::none) {
      const std::string id = folded(result.id);
      const People named =
          find(by_key_, by_key_.contains(id) ? id : std::string(without_zero_decimals(id)));
      return named.size() == 1 ? named : People{};
    }
    if (result.lms != lms_) {
      return {};
    }
    People numbered = find(by_id_, result.id);
    if (lms_ == Lms::canvas) {
      // Canvas's numbers are people's. Group work has one member's number and the group's name.
      const Person* one = numbered.empty() ? nullptr : *numbered.begin();
      return one != nullptr && !one->group.empty() && result.group.empty() &&
                     !intake::is_canvas_name_of(result.name, one->name)
                 ? members_of(plain(one->group))
                 : numbered;
    }
    // In Moodle, group work has the group's name and number, unless a roster has already given it
    // to the members. The group's number may also be some person's.
    const std::string name = plain(result.name);
    if (!by_group_.empty() && result.group.empty() && !is_hidden(name) &&
        std::ranges::none_of(numbered, [&](auto* p) { return plain(p->name) == name; })) {
      return members_of(name);
    }
    std::erase_if(numbered, [&](auto* p) { return !could_be_one_person(p->name, result.name); });
    return numbered;
  }

 private:
  using PeopleByKey = std::map<std::string, People>;

  static People find(const PeopleByKey& index, const std::string& key) {
    const auto found = index.find(key);
    return found == index.end() ? People{} : found->second;
  }

  /// A group's members. Empty if two groups have the same plain() name.
  People members_of(const std::string& group) const {
    const People members = find(by_group_, group);
    const auto differ = [](auto* one, auto* other) { return one->group != other->group; };
    return std::ranges::adjacent_find(members, differ) == members.end() ? members : People{};
  }

  Lms lms_;
  PeopleByKey by_id_;
  PeopleByKey by_key_;
  PeopleByKey by_group_;
};

[[noreturn]] void refuse(const ClassResults& results, const Roster& roster) {
  const StudentResult& result = results.students.front();
  const Person& person = roster.people.front();
  throw InputError(
      roster.sheet.file,
      fmt::format("nobody on this sheet is in the results: it has students such as {}, and they "
                  "have such as {}. Is it the sheet of another assignment?",
                  label(person), result.label()));
}

}  // namespace

std::string label(const Person& person) {
  return StudentIdentity{person.id, person.name}.label();
}

Matching match_students(const ClassResults& results, const Roster& roster) {
  const RosterIndex directory(roster);
  std::map<const Person*, std::vector<const StudentResult*>> claims;
  Notice not_on_sheet{{"export.not_on_sheet"}};
  for (const StudentResult& result : results.students) {
    const People owners = directory.owners(result);
    for (const Person* owner : owners) {
      claims[owner].push_back(&result);
    }
    if (owners.empty() && result.status != Mark::Status::absent) {
      not_on_sheet.students.push_back(result.label());
    }
  }
  if (claims.empty()) {
    refuse(results, roster);
  }

  Matching matching;
  Notice not_in_results{{"export.not_in_results"}};
  Notice claimed_twice{{"export.claimed_twice"}};
  for (const Person& person : roster.people) {
    const auto& theirs = claims[&person];
    matching.matches.push_back({&person, theirs.size() == 1 ? theirs.front() : nullptr});
    if (theirs.empty()) {
      not_in_results.students.push_back(label(person));
    } else if (theirs.size() > 1) {
      claimed_twice.students.push_back(
          printable_line(fmt::format("{}: {}, {}", label(person), theirs[0]->id, theirs[1]->id)));
    } else if (theirs.front()->lms == Lms::moodle && theirs.front()->id == person.id) {
      matching.proves_assignment = true;
    }
  }
  add_notices(matching.warnings, {not_in_results, not_on_sheet, claimed_twice});
  return matching;
}

}  // namespace grader::exports
