#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader::intake {

/// What a file may have been called before browsers, editors and the LMS added to its name,
/// starting with the name itself. For "a (1).h.txt" there are also "a (1).h" and "a.h".
std::vector<std::string> earlier_names(const std::string& name);

inline std::string original_name(const std::string& name) {
  return earlier_names(name).back();
}

/// Returns the language of a file's extension, even if .txt was added after it.
std::optional<Language> language_of(const std::string& name);

/// Returns the exercise that a source file is named after, ignoring letter case and folders.
const Exercise* exercise_named(const std::string& name, const Assignment& assignment);

/// Whether the extension is that of a document or an image, where students may put their code.
bool is_named_as_document(const std::string& name);

bool is_notebook(const std::string& name);
bool is_web_page(std::string_view name);

/// Whether `name` is the name of a file that the teacher gave out.
bool is_given(const std::string& name, const Assignment& assignment);

}  // namespace grader::intake
