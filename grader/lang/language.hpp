#pragma once

#include <compare>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// The facts about a programming language that need no code.
struct LanguageTraits {
  std::string key;   ///< As JSON files and options spell it. Also the name of its folder.
  std::string name;  ///< As people write it.
  std::string tool;  ///< What `doctor` calls its compiler or interpreter. Languages may share one.

  std::vector<std::string> extensions;          ///< Of its source files, with the usual one first.
  std::vector<std::string> rescued_extensions;  ///< Others that a student's file may have.
  std::vector<std::string> entry_points;  ///< File names. Empty if a program starts at a function.
  std::string comment;                    ///< What starts a comment that ends with its line.
  std::string scope_separator;            ///< As in the name of a library's function.

  bool is_compiled = false;    ///< To machine code, with flags that an assignment can add to.
  bool answers_calls = false;  ///< It can define an exercise's functions and classes.
  bool runs_doctests = false;  ///< It runs an example's own text, and so needs no translation.
  bool has_mutants = false;
};

class LanguageSupport;

/// One of the registered languages. By default it is the first, which is also what a file is taken
/// for when nothing else tells.
struct Language {
  std::size_t number = 0;  ///< Stored results hold this.

  const LanguageTraits* operator->() const;
  const LanguageSupport& support() const;

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): in the body that the compiler writes
  auto operator<=>(const Language&) const = default;
};

/// Call it once, before any thread starts. Stored results know a language by its place in the list,
/// so a new one goes last.
void register_languages(std::vector<const LanguageSupport*> languages);

std::vector<Language> all_languages();

std::optional<Language> language_with_key(std::string_view key);

/// By the file's exact extension. Intake is more lenient with students' files.
std::optional<Language> language_of_source(const std::filesystem::path& file);

}  // namespace grader
