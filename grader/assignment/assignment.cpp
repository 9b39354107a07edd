#include "grader/assignment/assignment.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "grader/util/text.hpp"

namespace grader {
namespace {

template <class Named>
const Named* find_named(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

bool is_header(const std::filesystem::path& file) {
  const auto extension = file.extension();
  return is_one_of(extension.string(),
                   {".hpp", ".h", ".hh", ".hxx", ".tpp", ".ipp", ".tcc", ".inl"});
}

bool is_compiled_code(const std::filesystem::path& file) {
  const auto language = language_of_source(file);
  return language ? (*language)->is_compiled
                  : is_header(file) || is_one_of(file.extension().string(),
                                                 {".inc", ".template", ".impl", ".def"});
}

std::vector<Language> Exercise::languages() const {
  if (needs_listed_files) {
    return allowed_languages;
  }
  std::vector<Language> possible = all_languages();
  std::erase_if(possible,
                [&](Language language) { return !is_whole_program && !language->answers_calls; });
  return possible;
}

std::vector<std::string> Exercise::possible_files() const {
  std::vector<std::string> names = files;
  for (const Language language : needs_listed_files ? std::vector<Language>() : languages()) {
    names.push_back(file_name(language));
  }
  return names;
}

std::vector<const Declaration*> Exercise::signatures(const std::string& full_name) const {
  std::vector<const Declaration*> found;
  for (const auto& declared : interface) {
    if (declared.full_name() == full_name) {
      found.push_back(&declared);
    }
  }
  return found;
}

bool Exercise::declares(const std::string& subject) const {
  return std::ranges::find(interface, subject, &Declaration::subject) != interface.end();
}

std::string name_of(Rule::Kind kind) {
  constexpr std::array names = {"calls",       "forbids",      "recursive", "keeps_arguments",
                                "returns_new", "returns_type", "lazy",      "inherits",
                                "no_leaks"};
  return names.at(static_cast<std::size_t>(kind));
}

const Rule* Part::leak_rule() const {
  const auto found = std::ranges::find(rules, Rule::Kind::no_leaks, &Rule::kind);
  return found == rules.end() ? nullptr : &*found;
}

bool Part::owns(const std::string& subject) const {
  return std::ranges::find(covers, subject) != covers.end();
}

std::vector<const Declaration*> functions_of(const Part& part, const Exercise& exercise) {
  std::vector<const Declaration*> found;
  for (const Declaration& declared : exercise.interface) {
    const bool has_body =
        declared.kind == Declaration::Kind::function || declared.kind == Declaration::Kind::method;
    if (has_body && !declared.given && part.owns(declared.subject()) &&
        exercise.signatures(declared.full_name()).front() == &declared) {
      found.push_back(&declared);
    }
  }
  return found;
}

bool Step::is_skipped() const {
  return std::ranges::count(options, "SKIP") > 0;
}

bool Step::calls_into(const std::string& exercise) const {
  return code && std::ranges::count(code->callees, exercise, &steps::Callee::exercise) > 0;
}

void Step::make_blank() {
  *this = {.line = line, .source = "pass", .code = steps::Code(), .needs = needs, .after = after};
}

bool Step::is_check_of(const Part& owner) const {
  return is_check && part == owner.name && !is_skipped();
}

std::optional<steps::Value> stand_in_result(const Step& step, const Part& part,
                                            const std::string& function,
                                            const steps::Values& arguments) {
  for (const StandIn& each : step.stand_ins) {
    if (each.function == function && !part.owns(function) &&
        steps::equal(steps::make_list(each.arguments), steps::make_list(arguments))) {
      for (const auto& [position, value] : each.answer.changed) {
        steps::assign_in_place(arguments[position], steps::deep_copy(value));
      }
      return steps::deep_copy(each.answer.result);
    }
  }
  return std::nullopt;
}

std::vector<std::string> Assignment::libraries() const {
  std::set<std::string> all;
  for (const Exercise& exercise : exercises) {
    all.insert(exercise.libraries.begin(), exercise.libraries.end());
  }
  return {all.begin(), all.end()};
}

const Exercise* Assignment::find_exercise(const std::string& exercise) const {
  return find_named(exercises, exercise);
}

const Part* Assignment::find_part(const std::string& part) const {
  return find_named(parts, part);
}

StepList Assignment::all_steps() const {
  StepList all;
  for (const Case& each : cases) {
    all.insert(all.end(), each.steps.begin(), each.steps.end());
  }
  return all;
}

StepList Assignment::checks_of(const Part& part) const {
  StepList checks = all_steps();
  std::erase_if(checks, [&](const Step& step) { return !step.is_check_of(part); });
  return checks;
}

}  // namespace grader
