#include "grader/checks/doctest/requests.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "grader/steps/value_json.hpp"
#include "grader/util/json_text.hpp"

namespace grader::python::request {
namespace {

using nlohmann::json;

json type_json(const Type& type) {
  constexpr std::array kinds = {"None", "Any",  "bool",  "int",      "float", "str",   "list",
                                "set",  "dict", "tuple", "optional", "iter",  "object"};
  json items = json::array();
  for (const Type& item : type.items) {
    items.push_back(type_json(item));
  }
  return {kinds.at(static_cast<std::size_t>(type.kind)), items, type.class_name};
}

/// In the JSON, `covers` lists the part's functions and classes, and `others` those of other parts.
/// `results` has the declared result types of the part's functions, keyed by `f` or `C.m`.
json part_json(const Assignment& assignment, const Part& part) {
  const Exercise& exercise = assignment.exercise_of(part);
  // A function that only Python-only steps use has no declaration. Its part is named after it.
  std::set<std::string> covers(part.covers.begin(), part.covers.end());
  if (covers.empty()) {
    covers.insert(part.name);
    for (const Declaration& declared : exercise.interface) {
      if (!declared.given) {
        covers.insert(declared.subject());
      }
    }
  }
  std::set<std::string> others;
  for (const Part& other : assignment.parts) {
    others.insert(other.covers.begin(), other.covers.end());
  }
  std::erase_if(others, [&](const std::string& name) { return covers.contains(name); });

  json results = json::object();
  for (const Declaration& declared : exercise.interface) {
    if (covers.contains(declared.subject())) {
      results[declared.full_name()].push_back(type_json(declared.result));
    }
  }
  // The harness watches the calls to these functions, so that hints can mention changed arguments.
  std::set<std::string> take_containers;
  for (const Declaration& declared : exercise.interface) {
    for (const Parameter& parameter : declared.parameters) {
      for (const auto kind : {Type::Kind::list, Type::Kind::set, Type::Kind::dict}) {
        if (parameter.type.kind == kind && covers.contains(declared.full_name())) {
          take_containers.insert(declared.name);
        }
      }
    }
  }
  json rules = json::array();
  for (const Rule& rule : part.rules) {
    rules.push_back(name_of(rule.kind));
  }
  return {{"exercise", part.exercise},
          {"covers", covers},
          {"others", others},
          {"results", results},
          {"take_containers", take_containers},
          {"rules", rules}};
}

/// If true, what a file prints at its top level is part of the exercise, not the student's testing.
bool expects_output_on_import(const Assignment& assignment) {
  return std::ranges::any_of(assignment.all_steps(), [](const Step& step) {
    const auto has = [&](const char* text) { return step.source.find(text) != std::string::npos; };
    const bool is_import = step.source.starts_with("import ") || step.source.starts_with("from ");
    return !(step.want.empty() && step.raises.empty()) &&
           ((is_import && !has(";")) || has("import_module(") || has("reload("));
  });
}

/// The student's names that the examples may read. Null if a Python-only example may read any name.
json names_used(const Assignment& assignment) {
  if (std::ranges::any_of(assignment.all_steps(),
                          [](const Step& step) { return !step.code && step.is_example(); })) {
    return nullptr;
  }
  std::set<std::string> names;
  for (const Exercise& exercise : assignment.exercises) {
    for (const Declaration& declared : exercise.interface) {
      names.insert(declared.subject());
    }
  }
  return names;
}

std::string line_of(const json& request) {
  return json_line(request);
}

}  // namespace

std::string set_up(const Assignment& assignment, const Setup& setup,
                   const std::vector<SourceFile>& sources) {
  json files = json::array();
  for (const SourceFile& source : sources) {
    files.push_back(source.name);
  }
  json parts = json::object();
  std::set<std::string> named;
  for (const Part* part : setup.parts) {
    parts[part->name] = part_json(assignment, *part);
    for (const Rule& rule : part->rules) {
      named.insert(rule.functions.begin(), rule.functions.end());
    }
  }
  return line_of({{"parts", parts},
                  {"named", named},
                  {"files", files},
                  {"stand_ins", setup.stand_ins},
                  {"script", expects_output_on_import(assignment)},
                  {"used", names_used(assignment)},
                  {"partial", assignment.partial_compile}});
}

std::string open(const Case& where) {
  return line_of(
      {{"open", where.modules}, {"docstring", where.is_docstring}, {"imports", where.imports}});
}

std::string run(const std::string& source, const Part* part, bool is_evidence,
                const steps::Tolerance& tolerance) {
  return line_of({{"run", source},
                  {"part", part == nullptr ? "" : part->name},
                  {"evidence", is_evidence},
                  {"tolerance", {tolerance.absolute, tolerance.relative, tolerance.is_default}}});
}

std::string withhold(const std::string& source) {
  return line_of({{"withhold", source}});
}

std::string translate(const std::string& run) {
  return line_of({{"translate", parse_json(run)}});
}

std::string with_code(const std::string& run, const std::string& code) {
  json request = parse_json(run);
  request["code"] = code;
  return line_of(request);
}

std::string sides() {
  return line_of({{"sides", true}});
}

std::string pieces() {
  return line_of({{"pieces", true}});
}

std::string decision(bool holds) {
  return line_of({{"holds", holds}});
}

std::string disclosure(const std::string& question, bool is_whole) {
  return line_of({{"source", question}, {"whole", is_whole}});
}

std::string stand_in(const std::optional<Answer>& answer, bool is_recording) {
  if (!answer) {
    return line_of({{"record", is_recording}});
  }
  json changed = json::object();
  for (const auto& [position, value] : answer->changed) {
    changed[std::to_string(position)] = steps::to_json(value);
  }
  return line_of({{"result", steps::to_json(answer->result)},
                  {"changed", changed},
                  {"printed", answer->printed}});
}

}  // namespace grader::python::request
