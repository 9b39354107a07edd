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
  std::string key;   ///< The name in JSON files and options, and of the language's folder.
  std::string name;  ///< The name shown to people.
  std::string tool;  ///< What `doctor` calls its compiler or interpreter. Languages may share one.

  std::vector<std::string> extensions;          ///< Source file extensions, the usual one first.
  std::vector<std::string> rescued_extensions;  ///< Others that a student's file may have.
  std::vector<std::string> entry_points;  ///< File names. Empty if a program starts at a function.
  std::string comment;                    ///< What starts a comment that ends with its line.
  std::string scope_separator;            ///< Separates scopes in a library function's name.

  bool is_indented = false;      ///< Lines and indentation divide its statements, and not braces.
  bool is_compiled = false;      ///< Compiles to machine code, with flags an assignment can add to.
  bool answers_calls = false;    ///< Can define an exercise's functions and classes.
  bool runs_doctests = false;    ///< Runs an example's own text, and so needs no translation.
  bool imports_modules = false;  ///< Loads libraries, and other exercises' files, as it runs.
  bool has_mutants = false;
};

class LanguageSupport;

/// One of the registered languages. The default is the first one, which is also assumed for a file
/// whose language cannot be detected.
struct Language {
  std::size_t number = 0;  ///< The position in the list of languages. Stored results hold it.

  const LanguageTraits* operator->() const;
  const LanguageSupport& support() const;

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): in the body that the compiler writes
  auto operator<=>(const Language&) const = default;
};

/// Call this once, before any thread starts. Stored results identify a language by its position in
/// the list, so add new languages at the end.
void register_languages(std::vector<const LanguageSupport*> languages);

std::vector<Language> all_languages();

std::optional<Language> language_with_key(std::string_view key);

/// The language of a file, by its exact extension. Intake is more lenient with students' files.
std::optional<Language> language_of_source(const std::filesystem::path& file);

}  // namespace grader
