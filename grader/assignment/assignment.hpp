#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/declaration.hpp"
#include "grader/lang/language.hpp"
#include "grader/steps/code.hpp"
#include "grader/steps/matching.hpp"
#include "grader/steps/value.hpp"

namespace grader {

/// Points, weights and penalties, held exactly as the teacher wrote them.
struct Decimal {
  static constexpr std::int64_t scale = 1'000'000;
  std::int64_t millionths = 0;

  static constexpr Decimal whole(std::int64_t units) { return {units * scale}; }
  bool operator==(const Decimal&) const = default;
};

struct SourceFile {
  std::string name;
  std::string text;
};

/// A file that the student's code finds in its working folder.
struct GivenFile {
  std::filesystem::path name;  ///< Relative to given/.
  std::filesystem::path path;
};

bool is_header(const std::filesystem::path& file);

/// Whether the file is a source of a compiled language, or something that such a source includes.
bool is_compiled_code(const std::filesystem::path& file);

struct Recipe;
class CheckFormat;

/// Describes what the student hands in for some of the parts: one file, or a project of several.
struct Exercise {
  std::string name;
  std::vector<std::string> files;  ///< A project's sources, then its headers. Empty for one file.
  std::vector<GivenFile> starter;  ///< The teacher's own starter files, if any.
  std::vector<Declaration> interface;  ///< The student's declarations, then the given headers'.
  std::vector<std::string> given_headers;
  std::map<std::string, std::string> namespaces;  ///< By function or class, such as `a::b`.

  std::vector<std::string> libraries;  ///< The non-standard libraries that its Python code needs.

  // A kind of check that needs no interface fills in the fields from here on.
  const CheckFormat* format = nullptr;
  std::shared_ptr<const void> settings;           ///< Only the format's own code knows their type.
  std::vector<std::filesystem::path> data_files;  ///< The files that the settings name.
  bool is_whole_program = false;                  ///< The student's code is where it starts.
  bool needs_listed_files = false;  ///< One file named after the exercise cannot stand for `files`.
  bool has_secret_code = false;     ///< Judging it takes code that may give the solution away.
  std::vector<std::string> supplied_headers;  ///< A student's copies of these are not read.
  std::vector<Language> allowed_languages;    ///< If set, others and executables are not graded.
  std::map<Language, std::vector<std::string>> flags;
  std::map<Language, std::vector<GivenFile>> included;  ///< Copied over the student's files.

  /// Whether examples call the exercise's functions and classes, as `interface` declares them.
  bool has_interface() const { return format == nullptr; }

  std::string file_name(Language language = {}) const {
    return name + language->extensions.front();
  }

  /// The first of a project's files, or else file_name().
  std::string main_file() const { return files.empty() ? file_name() : files.front(); }

  /// The names of all the files that a student may hand in for it, in any language.
  std::vector<std::string> possible_files() const;

  /// The languages in which the exercise may be handed in.
  std::vector<Language> languages() const;

  /// The signatures of `f` or `C.m`, in the order in which the call protocol numbers them.
  std::vector<const Declaration*> signatures(const std::string& full_name) const;

  /// Whether the interface declares a function or class with that name.
  bool declares(const std::string& subject) const;

  /// The C++ namespace in which the teacher has a function or class. Empty for the global one.
  std::string namespace_of(const std::string& subject) const {
    return namespaces.contains(subject) ? namespaces.at(subject) : "";
  }
};

struct Rule {
  enum class Kind {
    calls,
    forbids,
    recursive,
    keeps_arguments,
    returns_new,
    returns_type,
    lazy,
    inherits,
    no_leaks
  };
  Kind kind = Kind::calls;
  std::vector<std::string> functions;   ///< The functions that `calls` or `forbids` names.
  std::string base;                     ///< The base class that `inherits` requires.
  Decimal penalty = Decimal::whole(1);  ///< The share of the part's points lost by breaking it.
};

/// The name of a kind of rule in assignment.json.
std::string name_of(Rule::Kind kind);

/// The unit that gets a mark: a function, a class or a teacher's tag.
struct Part {
  std::string name;
  std::string exercise;
  Decimal points;
  std::vector<std::string> covers;  ///< The functions and classes that belong to the part.
  steps::Tolerance tolerance = steps::Tolerance::by_default();
  std::vector<Rule> rules;
  bool manual = false;                   ///< Only the teacher can mark it.
  std::shared_ptr<const Recipe> recipe;  ///< Describes the part's possible inputs. May be null.

  // These are computed when the assignment is loaded.
  bool has_secret_name = false;     ///< It is named after a group of tests that are all hidden.
  bool prints = false;              ///< Some example may expect the part's code to print.
  bool has_dropped_inputs = false;  ///< Generated inputs outside the part's limits were dropped.

  bool owns(const std::string& subject) const;

  /// Its rule `no_leaks`, or null if it has none.
  const Rule* leak_rule() const;
};

/// The functions and methods that a part covers, with the first signature of each.
std::vector<const Declaration*> functions_of(const Part& part, const Exercise& exercise);

/// The effects of one function call: its result, the arguments it changed and what it printed.
struct Answer {
  struct Change {
    std::size_t position;
    steps::Value value;
  };
  steps::Value result;
  std::vector<Change> changed;
  std::string printed;
};

/// The reference's recorded answer to a call that another part makes only to build its own input.
struct StandIn {
  std::string function;
  std::vector<steps::Value> arguments;
  Answer answer;
};

/// A check that runs by itself, and is no Python example. Its kind derives a type from this one.
struct StandaloneCheck {
  const CheckFormat* format = nullptr;
  std::vector<std::filesystem::path> data_files;  ///< All of the assignment's files that it reads.

  // Set if it gives a program an input, and compares what the program prints.
  std::filesystem::path input;
  std::filesystem::path answer;
  std::vector<std::string> arguments;

  // Set if it is code that judges by its own assertions.
  std::filesystem::path code;
  std::vector<std::string> scopes;  ///< The names in that code under which it is defined.

  bool no_leaks = false;  ///< A leak or a memory error fails it.
};

/// One doctest example, one run of a whole program, or one test of a C++ suite.
struct Step {
  int line = 0;
  std::string source;
  std::string want;
  std::string raises;
  std::vector<std::string> options;
  std::optional<steps::Code> code;  ///< Absent if the step is Python-only or no example.
  std::shared_ptr<const StandaloneCheck> standalone;
  std::string part;
  bool is_check = false;
  bool hidden = false;
  Decimal weight = Decimal::whole(1);
  std::string group;
  std::string hint;                ///< The teacher's hint for a student who fails the step.
  std::vector<std::size_t> needs;  ///< Earlier steps. If one of them fails, so does this step.
  std::vector<std::size_t> after;  ///< Earlier steps that only have to run first.
  std::vector<StandIn> stand_ins;
  bool passes_when_empty = false;  ///< Empty function bodies pass it, so alone it earns nothing.

  bool is_skipped() const;

  /// Whether `source` is Python code. Otherwise it only names something that runs by itself.
  bool is_example() const { return !standalone; }

  /// Whether it is one of the tests in a file of code.
  bool is_in_code() const { return standalone && !standalone->code.empty(); }

  /// Whether its code names a function or class of that exercise.
  bool calls_into(const std::string& exercise) const;

  /// Makes the step do nothing. It cannot be removed, since steps refer to each other by position.
  void make_blank();

  /// Whether the step earns marks for `owner` in at least one language.
  bool is_check_of(const Part& owner) const;

  /// Whether the step earns marks for `owner` in every language, or in the given `language`.
  bool checks(const Part& owner) const { return is_check_of(owner) && (code || !is_example()); }
  bool checks(const Part& owner, Language language) const {
    return language->runs_doctests ? is_check_of(owner) : checks(owner);
  }
};

/// Returns the reference's result for this call, and changes `arguments` as the reference did.
/// Returns nothing if `part` owns the function, or if the step has no stand-in for the call.
std::optional<steps::Value> stand_in_result(const Step& step, const Part& part,
                                            const std::string& function,
                                            const steps::Values& arguments);

/// A sequence of steps that share their variables.
struct Case {
  std::string file;    ///< The case file.
  std::string source;  ///< The name of the file that the case was imported from.
  std::vector<Step> steps;

  // These three say where the steps of a Python submission find names that they do not import.
  std::vector<std::string> modules;  ///< Each acts as a leading `from NAME import *`.
  bool is_docstring = false;         ///< The steps see all of the module's names.
  std::vector<std::string> imports;  ///< The import statements of the docstring's own file.

  bool is_generated = false;  ///< The grader generated the case; the teacher did not write it.
};

using StepList = std::vector<std::reference_wrapper<const Step>>;

struct RunLimits {
  std::chrono::microseconds cpu = std::chrono::seconds(1);
  std::size_t memory_mb = 512;
  std::size_t output_kb = 1024;
  std::size_t disk_mb = 16;
};

/// Everything that a teacher grades together. Loading verifies that every name in it refers to
/// something that exists, so the rest of the program need not check.
struct Assignment {
  std::filesystem::path folder;
  std::string name;
  std::optional<std::filesystem::path> reference;
  std::vector<Exercise> exercises;
  std::vector<Part> parts;
  std::vector<Case> cases;
  std::vector<SourceFile> given;       ///< The headers in given/.
  std::vector<GivenFile> given_files;  ///< The other files in given/: Python modules and data.
  bool partial_compile = true;
  RunLimits limits;
  Decimal repair_penalty = {Decimal::scale / 4};  ///< The share of a part that each edit costs.

  /// The libraries that the exercises need, without duplicates.
  std::vector<std::string> libraries() const;

  const Exercise* find_exercise(const std::string& exercise) const;
  const Part* find_part(const std::string& part) const;
  const Exercise& exercise_of(const Part& part) const { return *find_exercise(part.exercise); }

  /// The steps of all the cases in order, and those of them that are checks of a part.
  StepList all_steps() const;
  StepList checks_of(const Part& part) const;
};

}  // namespace grader
