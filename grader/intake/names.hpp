#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::intake {

/// Joins each accent to its letter (Unicode NFC), since macOS stores them apart in file names.
std::string composed(std::string_view name);

/// Returns the name in lower case and without accents, for comparisons.
std::string caseless(std::string_view name);

bool is_number(std::string_view text);

/// For "a/b/c.h", base_of() returns "c.h" and folder_of() returns "a/b/".
std::string base_of(std::string_view path);
std::string folder_of(std::string_view path);

/// Returns the file's last extension in lower case, such as ".cpp", or "" if it has none.
std::string suffix_of(std::string_view path);

/// Whether the name is of a file or folder that tools leave behind, such as __MACOSX or .git.
bool is_litter(std::string_view name);

/// Whether a path is an editor's backup, or lies in a folder such as build or venv. Such a file is
/// graded only if the teacher chooses it.
bool is_spare(std::string_view path);

/// Returns an archive's name without its .zip, .tar.gz or the like, or nothing for other files.
std::optional<std::string> archive_stem(const std::string& name);

}  // namespace grader::intake
