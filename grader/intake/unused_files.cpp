#include "grader/intake/unused_files.hpp"

#include <algorithm>
#include <set>

#include "grader/intake/file_names.hpp"
#include "grader/intake/gathering.hpp"
#include "grader/intake/limits.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/project.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/syntax/python/mentions.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

/// The functions and classes that an answer has to define.
std::vector<std::string> subjects_of(const Exercise& exercise, const Assignment& assignment) {
  std::vector<std::string> subjects;
  for (const Declaration& declared : exercise.interface) {
    if (!declared.given) {
      subjects.push_back(declared.subject());
    }
  }
  if (subjects.empty() && exercise.has_interface()) {
    for (const Part& part : assignment.parts) {
      if (part.exercise == exercise.name) {
        subjects.insert(subjects.end(), part.covers.begin(), part.covers.end());
      }
    }
  }
  return subjects;
}

bool mentions_any(std::string_view text, const std::vector<std::string>& words) {
  return std::ranges::any_of(words, [&](const std::string& word) { return mentions(text, word); });
}

/// Whether this is a file that comes with a project template, such as a README or a Makefile.
bool is_from_template(const std::string& name) {
  const std::string base = caseless(base_of(name));
  return is_one_of(base.substr(0, base.find('.')),
                   {"readme", "license", "makefile", "cmakelists", "cmakecache", "requirements"});
}

bool is_code(const std::string& name) {
  return language_of(name) || is_header(name);
}

bool could_earn_marks(const File& file, const std::vector<std::string>& subjects) {
  const bool named_as_code = is_code(file.name);
  if (!named_as_code && !is_web_page(file.name) &&
      !is_one_of(suffix_of(file.name), {"", ".txt", ".text"})) {
    return false;
  }
  try {
    const std::string text = read_text(file, Language()).text;
    const bool is_doctest = text.find(">>> ") != std::string::npos;
    if (trim(text).empty() || (!named_as_code && (is_doctest || text.starts_with("#!")))) {
      return false;
    }
    return subjects.empty() ? named_as_code || mentions_any(text, {"main", "print", "def"})
                            : mentions_any(text, subjects);
  } catch (const Refusal&) {
    return named_as_code;
  }
}

/// Whether the name resembles the exercise's, as ex1.pdf, ex_1.cpp and ex1.cpp~ resemble ex1.
bool has_similar_name(const File& file, const Exercise& exercise, const Assignment& assignment) {
  const std::string base = caseless(base_of(file.name));
  const auto start = std::min(base.find_first_not_of('#'), base.size());
  const std::string stem = base.substr(start, base.find_first_of(". (", start) - start);
  const auto named = std::ranges::find(assignment.exercises, stem,
                                       [](const Exercise& each) { return caseless(each.name); });
  if (named != assignment.exercises.end()) {
    return &*named == &exercise;
  }
  return stem.size() > 2 && closest(stem, {exercise.name}).has_value();
}

/// Whether the file's name starts with the exercise's. The longest match wins: ex10 before ex1.
bool starts_as(const File& file, const Exercise& exercise, const Assignment& assignment) {
  const auto fits = [base = caseless(base_of(file.name))](const Exercise& each) {
    return base.starts_with(caseless(each.name));
  };
  return fits(exercise) && std::ranges::none_of(assignment.exercises, [&](const Exercise& other) {
           return other.name.size() > exercise.name.size() && fits(other);
         });
}

/// The files that exercises use, with all that those include or import.
std::set<const File*> used_files(const Inventory& inventory, const std::vector<Choice>& choices,
                                 const Assignment& assignment) {
  std::set<const File*> used;
  for (const File& file : inventory.files) {
    const Exercise* exercise =
        is_spare(file.name) ? nullptr : exercise_named(file.name, assignment);
    const Language language = language_of(file.name).value_or(Language());
    if (exercise != nullptr && std::ranges::count(exercise->languages(), language) == 0) {
      exercise = nullptr;
    }
    if (!is_spare(file.name) && project_with(file.name, assignment) != nullptr) {
      used.insert(&file);
    }
    for (const Choice& choice : choices) {
      if (choice.file == file.name && !choice.only_in_doubt) {
        exercise = assignment.find_exercise(choice.exercise);
      }
    }
    if (exercise != nullptr) {
      used.insert(&file);
      try {
        const auto origins = gather(file, language, *exercise, inventory, assignment).origins;
        used.insert(origins.begin(), origins.end());
      } catch (const Refusal&) {  // The refusal is reported when that exercise is read.
      }
    }
  }
  return used;
}

}  // namespace

UnusedFiles find_unused(const Exercise& exercise, const Inventory& inventory,
                        const std::vector<Choice>& choices, const Assignment& assignment) {
  const auto used = used_files(inventory, choices, assignment);
  const auto subjects = subjects_of(exercise, assignment);
  UnusedFiles unused;
  const File* any = nullptr;
  for (const File& file : inventory.files) {
    if (used.contains(&file) || is_given(file.name, assignment) || is_from_template(file.name)) {
      continue;
    }
    const bool is_similar = has_similar_name(file, exercise, assignment);
    if ((is_similar || !is_spare(file.name)) && could_earn_marks(file, subjects)) {
      unused.likely.push_back(&file);
    } else if (is_named_as_document(file.name) && !is_spare(file.name) &&
               (is_similar || used.empty() || starts_as(file, exercise, assignment))) {
      unused.documents.push_back(&file);
    } else if (unused.remote == nullptr && is_similar) {
      unused.remote = &file;
    } else if (any == nullptr && (used.empty() || (is_code(file.name) && !is_spare(file.name))) &&
               assignment.find_exercise(base_of(file.name)) == nullptr) {
      any = &file;
    }
  }
  unused.remote = unused.remote ? unused.remote : any;
  return unused;
}

std::vector<const File*> find_drafts(const Exercise& exercise, const Inventory& inventory,
                                     const std::vector<Choice>& choices,
                                     const Assignment& assignment) {
  std::vector<const File*> drafts;
  for (const File& file : inventory.files) {
    if (language_of(file.name) && starts_as(file, exercise, assignment) && !is_spare(file.name) &&
        (exercise_named(file.name, assignment) == nullptr || is_notebook(file.name)) &&
        !is_given(file.name, assignment)) {
      drafts.push_back(&file);
    }
  }
  if (!drafts.empty()) {
    const auto used = used_files(inventory, choices, assignment);
    std::erase_if(
        drafts, [&](const File* file) { return used.contains(file) && !is_notebook(file->name); });
  }
  return drafts;
}

bool is_executable(const File& file, const Exercise& exercise) {
  if (!suffix_of(file.name).empty() && base_of(file.name) != exercise.name) {
    return false;
  }
  const std::string bytes = file.read(max_executable_bytes);
  return bytes.starts_with("#!") || bytes.find('\0') != std::string::npos;
}

}  // namespace grader::intake
