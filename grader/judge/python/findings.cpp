#include "grader/judge/python/findings.hpp"

#include "grader/judge/connection.hpp"

namespace grader::python {

Failure failure_of(const reply::Trouble& trouble, const RunLimits& limits) {
  using Kind = reply::Trouble::Kind;
  const auto located = [&](Verdict verdict, const std::string& key) {
    return Failure{
        verdict, {key, compile_error_message({trouble.file, trouble.line, trouble.detail}).blanks}};
  };
  switch (trouble.kind) {
    case Kind::missing:
      return {Verdict::missing,
              {"missing.declaration", {{"file", trouble.file}, {"signature", trouble.detail}}}};
    case Kind::broken:
      return located(Verdict::compile_error, "compile_error");
    case Kind::broken_file:
      return located(Verdict::compile_error, "compile_error.file");
    case Kind::memory:
      return out_of_memory(limits);
    case Kind::endless:
      return {Verdict::time_limit, {"limit.endless", {{"count", trouble.detail}}}};
    case Kind::breakpoint:
      return located(Verdict::runtime_error, "python.breakpoint");
    case Kind::import:
      return located(Verdict::runtime_error, "python.import");
    case Kind::recursion:
      return located(Verdict::runtime_error, "python.recursion");
    case Kind::exception:
      break;
  }
  return located(Verdict::runtime_error,
                 trouble.file.empty() ? "python.example" : "python.exception");
}

void note_event(Evidence& evidence, const reply::Event& event) {
  static const std::map<std::string, bool Evidence::*> facts = {
      {"recursed", &Evidence::recursed},
      {"well_typed", &Evidence::returned_declared_type},
      {"given_iterator", &Evidence::was_given_iterator},
      {"returned_iterator", &Evidence::returned_iterator},
      {"resumed", &Evidence::was_resumed},
      {"read_between_items", &Evidence::read_between_items},
      {"drained_input", &Evidence::drained_input}};
  if (const auto fact = facts.find(event.event); fact != facts.end()) {
    evidence.*fact->second = true;
  } else if (event.event == "called") {
    evidence.called.insert(event.name);
  } else if (event.event == "forbidden") {
    evidence.note(evidence.forbidden[event.name]);
  } else if (event.event == "changed_argument") {
    evidence.note(evidence.changed_argument);
  } else if (event.event == "returned_argument") {
    evidence.note(evidence.returned_argument);
  } else if (event.event == "mistyped") {
    evidence.note_mistyped(event.name, event.detail);
  } else if (event.event == "inherits") {
    const std::size_t space = event.name.find(' ');
    evidence.bases.emplace(event.name.substr(0, space), event.name.substr(space + 1));
  }
}

}  // namespace grader::python
