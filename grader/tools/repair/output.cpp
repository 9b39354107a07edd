#include "grader/tools/repair/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::repair {
namespace {

/// The lines of a diff that change, under their line numbers.
std::string changed_lines(const std::string& diff, const Style& style) {
  std::string text;
  int number = 0;
  bool is_header = true;
  for (const std::string_view line : lines_of(diff)) {
    if (line.starts_with("@@ -")) {
      number = std::atoi(std::string(line.substr(4)).c_str()) - 1;
      is_header = false;
    } else if (is_header || line.starts_with("--- ") || line.starts_with("+++ ")) {
      continue;
    } else if (line.starts_with('+') || line.starts_with('-')) {
      std::string code(line.substr(1, line.find_last_not_of('\r')));
      std::ranges::replace(code, '\t', ' ');
      code = abbreviate(printable_line(code), 200);
      text += line.starts_with('+') ? style.good(fmt::format("  {:>4} + {}", "", code))
                                    : style.bad(fmt::format("  {:>4} - {}", ++number, code));
      text += "\n";
    } else {
      number += line.starts_with(' ') ? 1 : 0;
    }
  }
  return text;
}

}  // namespace

std::string repairs_text(const ClassResults& results, const Style& style) {
  std::string text;
  for (const StudentResult& student : results.students) {
    for (const PartResult& part : student.parts) {
      if (!part.repair) {
        continue;
      }
      const char* key = part.repair->is_accepted ? "repair.accepted"
                        : part.overridden        ? "repair.overridden"
                                                 : "repair.proposed";
      text += style.strong(student.label() + "  " + printable_line(part.name)) + "\n" +
              wrapped(say({key,
                           {{"file", part.repair->file},
                            {"score", part.score ? part.score->text() : "-"},
                            {"proposed", part.repair->proposed.text()},
                            {"max", part.max.text()}}}),
                      2) +
              changed_lines(part.repair->diff, style) + "\n";
    }
  }
  return text;
}

std::string repairs_json(const ClassResults& results) {
  auto repairs = nlohmann::ordered_json::array();
  for (const StudentResult& student : results.students) {
    for (const PartResult& part : student.parts) {
      if (const auto& repair = part.repair) {
        repairs.push_back({{"student", student.id},
                           {"part", part.name},
                           {"file", repair->file},
                           {"edits", repair->edits},
                           {"diff", repair->diff},
                           {"proposed", nlohmann::ordered_json::parse(repair->proposed.text())},
                           {"accepted", repair->is_accepted}});
      }
    }
  }
  return json_text({{"repairs", repairs}});
}

}  // namespace grader::repair
