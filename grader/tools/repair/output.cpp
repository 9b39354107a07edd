#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/store/explanation.hpp"
#include "grader/tools/repair/proposals.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::repair {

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
                           {{"score", part.score ? part.score->text() : "-"},
                            {"proposed", part.repair->proposed.text()},
                            {"max", part.max.text()}}}),
                      2) +
              show_diff(part.repair->diff, style) + "\n";
    }
  }
  return text;
}

std::string repairs_json(const ClassResults& results) {
  auto repairs = nlohmann::ordered_json::array();
  for (const StudentResult& student : results.students) {
    for (const PartResult& part : student.parts) {
      if (const auto& repair = part.repair) {
        repairs.push_back(
            {{"student", student.id},
             {"part", part.name},
             {"file", repair->file},
             {"edits", repair->edits},
             {"diff", repair->diff},
             {"proposed", parse_json<nlohmann::ordered_json>(repair->proposed.text())},
             {"accepted", repair->is_accepted}});
      }
    }
  }
  return json_text({{"repairs", repairs}});
}

}  // namespace grader::repair
