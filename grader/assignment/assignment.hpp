#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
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

struct Recipe;
struct WholeProgram;
struct IoTest;

/// One file that the student hands in.
struct Exercise {
  std::string name;
  std::vector<Declaration> interface;  ///< The student's, and then those of the given headers.
  std::vector<std::string> given_headers;

  std::vector<std::string> libraries;  ///< What its Python needs, beyond the standard library.
  std::shared_ptr<const WholeProgram> program;  ///< Set if it is run on input, and not called.

  std::string file_name(Language language = {}) const {
    return name + language->extensions.front();
  }

  /// Those that it may be handed in as.
  std::vector<Language> languages() const;

  /// The signatures of `f` or `C.m`, in the order in which the call protocol numbers them.
  std::vector<const Declaration*> signatures(const std::string& full_name) const;

  /// Whether a function or class of that name is declared.
  bool declares(const std::string& subject) const;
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
    inherits
  };
  Kind kind = Kind::calls;
  std::vector<std::string> functions;   ///< Of `calls` and `forbids`.
  std::string base;                     ///< Of `inherits`.
  Decimal penalty = Decimal::whole(1);  ///< The share of the part's points that breaking it costs.
};

/// The name of a kind of rule in assignment.json.
std::string name_of(Rule::Kind kind);

/// What gets a mark.
struct Part {
  std::string name;
  std::string exercise;
  Decimal points;
  std::vector<std::string> covers;  ///< The functions and classes that are its own.
  steps::Tolerance tolerance = steps::Tolerance::by_default();
  std::vector<Rule> rules;
  bool manual = false;                   ///< Only the teacher can mark it.
  std::shared_ptr<const Recipe> recipe;  ///< Which inputs it must cope with. Null if it has none.

  // Loading works these out.
  bool prints = false;              ///< Some example may expect its code to print.
  bool has_dropped_inputs = false;  ///< Some generated inputs are outside its limits.

  bool owns(const std::string& subject) const;
};

/// The functions and methods that a part covers, with the first signature of each.
std::vector<const Declaration*> functions_of(const Part& part, const Exercise& exercise);

/// What came of calling a function, apart from its process.
struct Answer {
  struct Change {
    std::size_t position;
    steps::Value value;
  };
  steps::Value result;
  std::vector<Change> changed;
  std::string printed;
};

/// The reference's answer to a call, for the parts that only use it to build their input.
struct StandIn {
  std::string function;
  std::vector<steps::Value> arguments;
  Answer answer;
};

/// One doctest example, or one run of a whole program.
struct Step {
  int line = 0;
  std::string source;
  std::string want;
  std::string raises;
  std::vector<std::string> options;
  std::optional<steps::Code> code;      ///< Absent if the step is Python-only, or a trial.
  std::shared_ptr<const IoTest> trial;  ///< The input and the answer of a whole program.
  std::string part;
  bool is_check = false;
  bool hidden = false;
  Decimal weight = Decimal::whole(1);
  std::string group;
  std::string hint;                ///< The teacher's, for who fails it.
  std::vector<std::size_t> needs;  ///< Earlier steps whose failure is its failure.
  std::vector<std::size_t> after;  ///< Earlier steps that only have to run first.
  std::vector<StandIn> stand_ins;
  bool passes_when_empty = false;  ///< A check that empty bodies pass. It earns nothing by itself.

  bool is_skipped() const;

  /// Makes it a step that does nothing. It stays, since other steps refer to steps by position.
  void make_blank();

  /// Whether it earns marks for that part, in some language.
  bool is_check_of(const Part& owner) const;

  /// Whether it does so in every language, or in that one.
  bool checks(const Part& owner) const { return is_check_of(owner) && (code || trial); }
  bool checks(const Part& owner, Language language) const {
    return language->runs_doctests ? is_check_of(owner) : checks(owner);
  }
};

/// What the reference answered to such a call in that step, if the function is another part's.
/// Changes the arguments as it did.
std::optional<steps::Value> stand_in_result(const Step& step, const Part& part,
                                            const std::string& function,
                                            const steps::Values& arguments);

/// Steps that share one state.
struct Case {
  std::string file;    ///< The case file.
  std::string source;  ///< The name of the text that it was imported from.
  std::vector<Step> steps;

  // Where a Python submission's steps find the names that they do not import.
  std::vector<std::string> modules;  ///< Each acts as a leading `from NAME import *`.
  bool is_docstring = false;         ///< The steps see all of the module's names.
  std::vector<std::string> imports;  ///< The statements that the docstring's own file began with.

  bool is_generated = false;  ///< Nobody wrote it.
};

struct RunLimits {
  std::chrono::microseconds cpu = std::chrono::seconds(1);
  std::size_t memory_mb = 512;
  std::size_t output_kb = 1024;
  std::size_t disk_mb = 16;
};

/// What a teacher grades in one go. Loading checks every name in it against every other, so the
/// rest of the program need not.
struct Assignment {
  std::filesystem::path folder;
  std::string name;
  std::optional<std::filesystem::path> reference;
  std::vector<Exercise> exercises;
  std::vector<Part> parts;
  std::vector<Case> cases;
  std::vector<SourceFile> given;       ///< The headers in given/.
  std::vector<GivenFile> given_files;  ///< All else there: Python modules, and data.
  bool partial_compile = true;
  RunLimits limits;

  /// Those of all its exercises, each once.
  std::vector<std::string> libraries() const;

  const Exercise* find_exercise(const std::string& exercise) const;
  const Part* find_part(const std::string& part) const;
};

}  // namespace grader
