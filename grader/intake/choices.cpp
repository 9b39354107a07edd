#include "grader/intake/choices.hpp"

#include <algorithm>

#include "grader/intake/names.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

/// Splits `text` at `:EXERCISE=`, since ids and file names may contain colons and equals signs.
bool hand_out(const std::string& text, const Exercise& exercise,
              std::vector<Submission>& submissions) {
  const std::string middle = ":" + exercise.name + "=";
  const auto at = text.find(middle);
  if (at == std::string::npos) {
    return false;
  }
  const std::string student = text.substr(0, at);
  const Choice choice{exercise.name, text.substr(at + middle.size()), student == "*"};
  // Teachers type accents in composed form, but a folder's name may have them decomposed.
  const bool has_exact = std::ranges::count(submissions, student, &Submission::id) > 0;
  bool is_taken = false;
  for (Submission& each : submissions) {
    if (choice.only_in_doubt ||
        (has_exact ? each.id == student
                   : printable_line(composed(each.id)) == printable_line(composed(student)))) {
      each.choices.push_back(choice);
      is_taken = true;
    }
  }
  return is_taken;
}

}  // namespace

std::vector<Message> hand_out_choices(const std::vector<std::string>& texts,
                                      std::vector<Submission>& submissions,
                                      const Assignment& assignment) {
  std::vector<Message> warnings;
  for (const std::string& text : texts) {
    if (text.find('=', text.find(':')) == std::string::npos) {
      throw InputError("--choose " + printable_line(text) +
                       ": write it as STUDENT:EXERCISE=FILE, with no FILE if there is none");
    }
    if (std::ranges::none_of(assignment.exercises, [&](const Exercise& exercise) {
          return hand_out(text, exercise, submissions);
        })) {
      warnings.push_back({"intake.idle_choice", {{"choice", text}}});
    }
  }
  return warnings;
}

std::string choice_text(const std::string& student, const std::string& exercise,
                        const std::string& file) {
  std::string text = student + ":" + exercise + "=" + file;
  if (std::ranges::all_of(text, [](char byte) {
        return is_name_letter(byte) || std::string_view(":=./-").find(byte) != std::string::npos;
      })) {
    return text;
  }
  return shell_quoted(text);
}

}  // namespace grader::intake
