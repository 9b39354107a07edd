#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::intake {

/// With each accent joined to its letter, which macOS keeps apart.
std::string composed(std::string_view name);

/// Without case or accents.
std::string caseless(std::string_view name);

bool is_number(std::string_view text);

/// The last name in a path, and all that comes before it, with its slash.
std::string base_of(std::string_view path);
std::string folder_of(std::string_view path);

/// In lower case, with its dot.
std::string suffix_of(std::string_view path);

/// Whether a file or folder is something that tools leave, and never anyone's work: __MACOSX, .git.
bool is_litter(std::string_view name);

/// Whether a path is an editor's backup, or leads through a folder such as build or venv. What is
/// there is not graded unless the teacher says so.
bool is_spare(std::string_view path);

/// An archive's name without its .zip or .tar.gz. Nothing for any other name.
std::optional<std::string> archive_stem(const std::string& name);

}  // namespace grader::intake
