#include "grader/sheets/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grader/sheets/cells.hpp"
#include "grader/sheets/headings.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using ColumnIndex = std::optional<std::size_t>;

const Heading ids = {"id",        "identifier",  "identificador", "student id",   "student number",
                     "id number", "número d'ID", "número ID",     "número de ID", "SIS user id",
                     "user id",   "dni",         "nif",           "niu",          "nia"};
const Heading logins = {"username", "login",   "user",         "nom d'usuari", "nombre de usuario",
                        "usuari",   "usuario", "SIS login id", "user name"};
const Heading github_users = {"github username", "github"};
const Heading emails = {"email",
                        "email address",
                        "e-mail",
                        "adreça electrònica",
                        "correu",
                        "correu electrònic",
                        "dirección de correo",
                        "correo",
                        "correo electrónico",
                        "dirección email"};
const Heading full_names = {"full name",         "nom complet",   "nombre completo",
                            "student",           "student name",  "estudiant",
                            "estudiante",        "alumne",        "alumno",
                            "nom i cognoms",     "cognoms i nom", "nombre y apellidos",
                            "apellidos y nombre"};
const Heading first_names = {"name", "first name", "FirstName", "given name", "nom", "nombre"};
const Heading last_names = {"surname", "last name", "LastName",    "family name", "cognoms",
                            "cognom",  "apellidos", "apellido(s)", "apellido"};
const Heading group_names = {"group", "grup", "grupo", "group name", "team", "equip", "equipo"};

struct Columns {
  ColumnIndex id;  ///< Absent if the sheet has only names.
  ColumnIndex full_name;
  ColumnIndex first_name;
  ColumnIndex last_name;
  ColumnIndex group;
  std::vector<std::size_t> keys;
};

Roster::Kind kind_of(const Sheet& sheet) {
  if (const ColumnIndex id = sheet.find_column(moodle_heading::identifier)) {
    if (sheet.find_column(moodle_heading::modified) ||
        (!sheet.rows.empty() && folded(sheet.rows.front().text(id)).starts_with("participant"))) {
      return Roster::Kind::moodle;
    }
    return sheet.find_column(github_users) ? Roster::Kind::classroom : Roster::Kind::plain;
  }
  const bool canvas = sheet.find_column(canvas_heading::student) &&
                      sheet.find_column(canvas_heading::id) &&
                      sheet.find_column(canvas_heading::section);
  return canvas ? Roster::Kind::canvas : Roster::Kind::plain;
}

/// The first key column that is filled in on every row, or else the first filled in on any row.
ColumnIndex best_key(const Sheet& sheet, const std::vector<std::size_t>& keys) {
  ColumnIndex partial;
  for (const std::size_t key : keys) {
    const auto filled = std::ranges::count_if(
        sheet.rows, [&](const SheetRow& row) { return !row.text(key).empty(); });
    if (filled == std::ssize(sheet.rows)) {
      return key;
    }
    if (filled > 0 && !partial) {
      partial = key;
    }
  }
  return partial;
}

Columns columns_of(const Sheet& sheet, Roster::Kind kind) {
  Columns columns{.full_name = sheet.find_column(full_names),
                  .first_name = sheet.find_column(first_names),
                  .last_name = sheet.find_column(last_names),
                  .group = sheet.find_column(group_names)};
  for (const Heading& heading : {ids, logins, github_users, emails}) {
    for (const auto& name : heading) {
      if (const ColumnIndex key = sheet.find_column({name})) {
        columns.keys.push_back(*key);
      }
    }
  }
  if (kind == Roster::Kind::moodle || kind == Roster::Kind::classroom) {
    columns.id = sheet.column(moodle_heading::identifier);
  } else if (kind == Roster::Kind::canvas) {
    columns.id = sheet.column(canvas_heading::id);
  } else {
    columns.id = best_key(sheet, columns.keys);
  }
  return columns;
}

std::string name_in(const SheetRow& row, const Columns& columns) {
  if (columns.full_name) {
    return row.text(columns.full_name);
  }
  return std::string(trim(row.text(columns.first_name) + " " + row.text(columns.last_name)));
}

std::vector<std::string> keys_in(const SheetRow& row, const Columns& columns) {
  std::vector<std::string> keys;
  const auto add = [&](std::string_view key) {
    if (key = trim(key); !key.empty() && std::ranges::find(keys, key) == keys.end()) {
      keys.emplace_back(key);
    }
  };
  for (const std::size_t column : columns.keys) {
    const std::string key = row.text(column);
    add(key);
    add(without_zero_decimals(key));
    add(key.substr(0, key.find('@')));
  }
  const std::string name = name_in(row, columns);
  add(name);
  if (const auto halves = split(name, ','); halves.size() == 2) {
    add(fmt::format("{} {}", trim(halves[1]), trim(halves[0])));
    add(fmt::format("{} {}", trim(halves[0]), trim(halves[1])));
  } else if (columns.first_name && columns.last_name) {
    add(row.text(columns.last_name) + " " + row.text(columns.first_name));
  }
  return keys;
}

/// Extracts `4711` from `Participant 4711` or `Participante4711`. Empty if there is no such number.
std::string participant_number(const std::string& identifier) {
  const auto digits = identifier.find_first_of("0123456789");
  const bool valid = digits != std::string::npos &&
                     identifier.find_first_not_of("0123456789", digits) == std::string::npos;
  return valid ? identifier.substr(digits) : "";
}

/// Whether this is one of Canvas's rows for posting policies or possible points, and no student.
bool is_about_columns(const SheetRow& row, const Columns& columns) {
  const std::string name = folded(name_in(row, columns));
  return row.text(columns.id).empty() && (name.empty() || name == "points possible");
}

}  // namespace

Roster read_roster(const std::filesystem::path& file) {
  Roster roster{.sheet = read_sheet(file, {ids, first_names, emails, logins, github_users,
                                           full_names, last_names, moodle_heading::modified})};
  const Sheet& sheet = roster.sheet;
  roster.kind = kind_of(sheet);
  const Columns columns = columns_of(sheet, roster.kind);
  std::map<std::string, const SheetRow*> seen;
  for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
    const SheetRow& row = sheet.rows[i];
    if (roster.kind == Roster::Kind::canvas && is_about_columns(row, columns)) {
      continue;
    }
    const std::string name = name_in(row, columns);
    const std::string written = columns.id ? row.text(columns.id) : name;
    const std::string id =
        roster.kind == Roster::Kind::moodle ? participant_number(written) : written;
    if (id.empty()) {
      throw InputError(
          file, row.line,
          written.empty()
              ? fmt::format(R"(this row does not say who it is: its "{}" is empty)",
                            columns.id ? printable_line(sheet.header.text(columns.id)) : "name")
              : fmt::format(R"("{}" is not like "Participant 4711")",
                            printable_line(abbreviate(written, 80))));
    }
    if (const auto [earlier, is_new] = seen.emplace(id, &row); is_new) {
      roster.people.push_back({id, name, row.text(columns.group), keys_in(row, columns), i});
    } else if (earlier->second->cells != row.cells || !columns.id) {
      throw InputError(
          file, row.line,
          fmt::format("\"{}\" is also on line {}; each student needs an id of their own",
                      printable_line(id), earlier->second->line));
    }
  }
  if (roster.people.empty()) {
    throw InputError(file, "nobody is listed under the headings");
  }
  return roster;
}

}  // namespace grader
