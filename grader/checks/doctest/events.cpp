#include "grader/checks/doctest/events.hpp"

namespace grader::python {

void note_event(Evidence& evidence, const reply::Observation& event) {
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
  } else if (event.event == "changed_argument" || event.event == "kept_arguments") {
    evidence.note_arguments(event.event == "changed_argument");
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
