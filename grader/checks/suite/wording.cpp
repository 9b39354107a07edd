#include "grader/checks/suite/wording.hpp"

#include <algorithm>

#include "grader/checks/suite/static_asserts.hpp"
#include "grader/lang/cpp/build/advice.hpp"
#include "grader/lang/cpp/build/phrase.hpp"
#include "grader/lang/cpp/build/quotation.hpp"
#include "grader/syntax/cpp/tokens.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::suites {
namespace {

constexpr std::size_t max_shown_bytes = 2000;

/// What the test printed, up to any report of the sanitizers.
std::string printed_by(const TestRun& run) {
  std::string text = run.standard_output + run.standard_error;
  for (const char* report : {"\nERROR: uncaught exception\n", "\nERROR: leak\n"}) {
    text.erase(std::min(text.find(report), text.size()));
  }
  return abbreviate(text, max_shown_bytes);
}

/// GoogleTest wraps an exception's own message in a sentence.
std::string exception_in(const std::string& report) {
  const auto inner = find_phrase(report, "with description \"{what}\" thrown in ");
  return abbreviate(inner ? inner->at("what") : trim(report), max_shown_bytes / 10);
}

bool is_broken_global(const Diagnostic& error) {
  return error.message.starts_with(broken_global);
}

}  // namespace

Wording::Wording(const Suite& suite, bool is_hidden, const std::vector<SourceFile>& students,
                 const Assignment& assignment)
    : students_(students), teachers_(given_code(assignment)) {
  std::set<std::string> known = {"std"};
  for (const auto* files : {&students, &std::as_const(teachers_)}) {
    for (const SourceFile& file : is_hidden ? *files : std::vector<SourceFile>()) {
      known.merge(names_in(file.text));
    }
  }
  for (SourceFile& file : code_of(suite)) {
    for (const std::string& name : is_hidden ? names_in(file.text) : std::set<std::string>()) {
      if (!known.contains(name) && !is_keyword(name)) {
        secret_names_.insert(name);
      }
    }
    teachers_.push_back(std::move(file));
  }
}

bool Wording::is_secret(std::string_view text) const {
  return std::ranges::any_of(names_in(text),
                             [&](const std::string& name) { return secret_names_.contains(name); });
}

bool Wording::is_students_own(const Diagnostic& error) const {
  // GCC puts in quotes whatever it takes from the code.
  const std::size_t start = std::min(error.message.find_first_of("'\""), error.message.size());
  bool is_quoted = false;
  for (const auto piece : split(std::string_view(error.message).substr(start), '\'')) {
    if ((is_quoted || piece.find('"') != std::string_view::npos) && is_secret(piece)) {
      return false;
    }
    is_quoted = !is_quoted;
  }
  return find_file(students_, error.file) != nullptr;
}

Message Wording::of(const Diagnostic& error) const {
  const bool is_own = is_students_own(error);
  if (is_own && !is_broken_global(error)) {
    return advise(error, students_);
  }
  const SourceFile* teachers = find_file(teachers_, error.file);
  const SourceFile* file = teachers != nullptr ? teachers : find_file(students_, error.file);
  Message message{"suite.compile", quote({shown_name(error.file), file ? file->text : ""},
                                         {error.line, error.column})};
  if (is_broken_global(error)) {
    message.key = is_own ? "missing.global" : "suite.global";
    return message;
  }
  if (teachers != nullptr && static_assert_at(teachers->text, error.line)) {
    message.key = "suite.static_assert";
  }
  message.blanks["error"] = error.message;
  return message;
}

std::string Wording::text_of(const TestRun::Assertion& assertion) const {
  std::string text;
  if (const SourceFile* file = find_file(teachers_, fs::path(assertion.file).filename())) {
    const auto quoted = quote({shown_name(file->name), file->text}, {assertion.line, 1});
    text = quoted.at("place") + "\n" + quoted.at("code") + "\n";
  }
  const std::string_view values = trim(assertion.text);
  return text + abbreviate(values, max_shown_bytes) + (values.empty() ? "" : "\n");
}

std::optional<Failure> Wording::failure_of(const TestRun& run,
                                           const SuiteProgram& executable) const {
  const auto& errors = executable.errors;
  const auto uncompiled = [&](auto error) {
    if (error == errors.end()) {
      return Failure{Verdict::compile_error, {"suite.absent"}};
    }
    return Failure{is_broken_global(*error) ? Verdict::runtime_error : Verdict::compile_error,
                   of(*error)};
  };
  if (run.set_aside) {  // The student's code can send this report too, so it only selects an error.
    return uncompiled(std::ranges::find_if(errors, [&](const Diagnostic& error) {
      return error.file == run.set_aside->file && error.line == run.set_aside->line &&
             error.message == run.set_aside->message;
    }));
  }
  if (run.undefined == apart_suffix) {
    return crash("suite.framework");
  }
  if (run.undefined) {
    std::string name = run.undefined->substr(0, run.undefined->find('['));
    name.erase(0, name.rfind(':') + 1);
    const auto global = std::ranges::find(errors, broken_global + name + "'", &Diagnostic::message);
    if (global != errors.end()) {
      return uncompiled(global);
    }
    const char* key = is_secret(*run.undefined) ? "suite.undefined" : "missing.definition";
    return Failure{Verdict::compile_error, {key, {{"name", *run.undefined}}}};
  }
  if (run.exception && !run.ending) {
    return crash("crash.exception", {{"exception", exception_in(*run.exception)}});
  }
  if (run.status == TestRun::TestStatus::skipped) {
    return Failure{Verdict::wrong_answer, {"suite.skipped"}};
  }
  return run.status == TestRun::TestStatus::absent ? uncompiled(errors.begin()) : run.ending;
}

Attempt Wording::of(const TestRun& run, const SuiteProgram& executable) const {
  Attempt attempt;
  if (run.status == TestRun::TestStatus::passed) {
    return attempt;
  }
  attempt.verdict = Verdict::wrong_answer;
  attempt.standard_error = printed_by(run);
  if (!run.assertions.empty()) {
    attempt.got = text_of(run.assertions.front());
  }
  if (const auto failure = failure_of(run, executable)) {
    attempt.stop(*failure);
  }
  return attempt;
}

}  // namespace grader::suites
