#include "grader/checks/io/listed_files.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/intake/course_files.hpp"
#include "grader/lang/support.hpp"
#include "grader/loading/load.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {

std::string list_project_files(const ImportDraft& draft) {
  const Assignment assignment = load_assignment(draft.folder, draft.path);
  const Exercise& exercise = assignment.exercises.front();
  if (assignment.exercises.size() > 1 || !exercise.is_whole_program || !assignment.reference ||
      draft.earlier_exercises.contains(exercise.name) ||
      std::ranges::any_of(exercise.languages(), [&](Language language) {
        return fs::exists(*assignment.reference / exercise.file_name(language));
      })) {
    return "";
  }
  std::vector<std::string> names;
  std::size_t programs = 0;
  for (const fs::path& file : intake::course_files_in(*assignment.reference)) {
    const std::string name = file.filename();
    if (is_compiled_code(file) &&
        std::ranges::count(assignment.given, name, &SourceFile::name) == 0) {
      const bool has_main = language_of_source(file)
                                .value_or(Language())
                                .support()
                                .defines_main(decode_text(read_file(file)));
      programs += has_main ? 1 : 0;
      names.insert(has_main ? names.begin() : names.end(), name);
    }
  }
  if (programs != 1) {
    return "";
  }
  draft.edit_entry("exercises", exercise.name, [&](auto& entry) { entry["files"] = names; });
  return "Students hand in " + join(names, ", ") + ".\n";
}

}  // namespace grader::programs
