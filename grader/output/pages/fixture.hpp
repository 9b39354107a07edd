#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "grader/store/class_results.hpp"

// Invented classes, for tests.

namespace grader::pages {

/// The check `f(line)`, which passes if `got` is "right".
inline CheckEvidence answered(int line, const std::string& got) {
  CheckEvidence check{.id = "t:" + std::to_string(line),
                      .file = "t.txt",
                      .step = {line, "f(" + std::to_string(line) + ")"}};
  if (got != "right") {
    check.verdict = Verdict::wrong_answer;
    check.failure = {.expected = "right\n", .got = got + "\n"};
  }
  return check;
}

inline CheckEvidence stopped(int line, Verdict verdict, const Message& why) {
  CheckEvidence check = answered(line, "");
  check.verdict = verdict;
  check.failure = {.expected = "right\n", .stopped = why};
  return check;
}

/// An assignment of one part, `f`, worth 10.
class InventedClass {
 public:
  InventedClass() {
    results.evidence = [kept = evidence_](const StudentResult& of) { return kept->at(of.id); };
  }

  /// The returned reference is valid until the next student is added.
  StudentResult& add(std::vector<CheckEvidence> checks) {
    std::int64_t passed = 0;
    for (const CheckEvidence& check : checks) {
      passed += check.failure ? 0 : 1;
    }
    StudentResult& student = results.students.emplace_back();
    student.id = "s" + std::to_string(results.students.size() - 1);
    student.max = results.max;
    student.score = Points{checks.empty() ? 0 : 1000 * passed / std::ssize(checks)};
    student.parts = {{{.name = "f", .score = student.score, .max = results.max}}};
    evidence_of(student).parts = {{.name = "f", .checks = std::move(checks)}};
    return student;
  }

  /// Adds `count` students who give these answers to the checks at lines 1, 2 and so on.
  void add(int count, const std::vector<std::string>& answers) {
    std::vector<CheckEvidence> checks;
    checks.reserve(answers.size());
    for (const auto& got : answers) {
      checks.push_back(answered(static_cast<int>(checks.size()) + 1, got));
    }
    while (count-- > 0) {
      add(checks);
    }
  }

  StudentEvidence& evidence_of(const StudentResult& student) { return (*evidence_)[student.id]; }

  ClassResults results{.assignment = "invented", .parts = {{"f", "m", {1000}}}, .max = {1000}};

 private:
  using ById = std::map<std::string, StudentEvidence>;
  std::shared_ptr<ById> evidence_ = std::make_shared<ById>();
};

}  // namespace grader::pages
