#include <array>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/tools/audit/output.hpp"
#include "grader/util/json_text.hpp"

namespace grader::audit {
namespace {

using Json = nlohmann::ordered_json;

double percent(const Fraction& share) {
  return static_cast<double>((share * Fraction(100, 1)).nearest().hundredths) / 100;
}

Json input_json(const std::string& part, const Counterexample& input) {
  return {{"part", part},
          {"doctest", doctest_of(input)},
          {"got", instead_of(input)},
          {"may_be_forbidden", input.may_be_forbidden}};
}

void add_mutant(const MutantResult& result, const Audit& audit, Json& root) {
  Json json = {{"id", id_of(result, audit)},
               {"kind", name_of(result.mutant.edit.kind)},
               {"line", result.mutant.line}};
  json.update(to_json(result.mutant.signature));
  if (result.status == MutantStatus::survived) {
    json["input"] = result.input ? input_json(result.part, *result.input) : Json();
    root["survivors"].push_back(json);
  } else if (result.is_equivalent()) {
    json["by"] = result.equivalent ? "teacher" : "compiler";
    json["reason"] = reason_of(result);
    root["equivalent"].push_back(json);
  }
}

Json free_marks_json(const FreeMarks& marks) {
  const auto if_built = [&](const Json& value) { return marks.is_built ? value : Json(); };
  return {{"part", marks.part->name},
          {"do_nothing_percent", if_built(percent(marks.for_nothing))},
          {"best_percent", if_built(percent(marks.best))},
          {"best", if_built(description_of(marks.best_stubs))},
          {"rightly_constant", marks.is_rightly_constant}};
}

Json failed_item_json(const FailedItem& failed) {
  Json json = {{"part", failed.part->name},
               {"language", failed.language->key},
               {"failures", failed.failures},
               {"runs", failed.runs}};
  if (const auto* outcome = std::get_if<Outcome>(&failed.first_failure)) {
    const Attempt& attempt = outcome->attempt;
    json.update({{"file", outcome->where->source},
                 {"line", outcome->check->line},
                 {"source", outcome->check->source},
                 {"got", attempt.stopped ? say(*attempt.stopped) : attempt.got}});
  } else {
    const auto& finding = std::get<Finding>(failed.first_failure);
    json.update({{"rule", name_of(finding.rule->kind)}, {"got", say(finding.message)}});
  }
  return json;
}

}  // namespace

std::string audit_json(const Audit& audit) {
  Json root = {
      {"format", 1},
      {"assignment", audit.assignment->name},
      {"checks", audit.public_only ? "public" : "all"},
      {"mutants", {{"total", audit.total()}, {"caught", audit.count(MutantStatus::caught)}}},
      {"uncompilable", audit.count(MutantStatus::uncompilable)}};
  for (const char* list : {"survivors", "equivalent", "bad_entries", "trivial_solutions", "flaky",
                           "disagreements", "reference_failures", "notes"}) {
    root[list] = Json::array();
  }
  for (const MutantResult& result : audit.results) {
    add_mutant(result, audit, root);
  }
  for (const auto& [kind, equivalent] : audit.refuted_equivalents) {
    constexpr std::array problems = {"stale", "caught", "distinguished"};
    Json entry = to_json(equivalent.mutant);
    entry["problem"] = problems.at(static_cast<std::size_t>(kind));
    root["bad_entries"].push_back(entry);
  }
  for (const FreeMarks& marks : audit.free_marks) {
    root["trivial_solutions"].push_back(free_marks_json(marks));
  }
  for (const FailedItem& failed : audit.failed_items) {
    constexpr std::array lists = {"flaky", "disagreements", "reference_failures"};
    root[lists.at(static_cast<std::size_t>(failed.kind))].push_back(failed_item_json(failed));
  }
  for (const auto& [part, input] : audit.divergences) {
    root["disagreements"].push_back(input_json(part->name, input));
  }
  for (const Message& note : audit.notes) {
    root["notes"].push_back(say(note));
  }
  return json_text(root);
}

}  // namespace grader::audit
