#include "grader/output/exports/own_results.hpp"

#include "grader/store/marking.hpp"

namespace grader::exports {
namespace {

LedgerPart entered(const Part& part) {
  return {part.name, part.exercise, Fraction(part.points), part.manual, "", part.has_secret_name};
}

ClassResults with_evidence(const Ledger& ledger, StudentEvidence evidence) {
  ClassResults results = marks_of(ledger, {});
  evidence.parts.resize(ledger.parts.size());
  results.evidence = [kept = std::move(evidence)](const StudentResult&) { return kept; };
  return results;
}

}  // namespace

ClassResults own_results(const Assignment& assignment, const SubmissionOutcomes& outcomes) {
  Ledger ledger{.assignment = assignment.name};
  LedgerEntry& entry = ledger.students.emplace_back(LedgerEntry{{.id = outcomes.id}});
  Run& run = entry.run.emplace();
  for (const PartOutcomes& part : outcomes.parts) {
    ledger.parts.push_back(entered(*part.part));
    run.tallies.push_back(tally(part));
  }
  return with_evidence(ledger, evidence_of(outcomes, &assignment));
}

ClassResults ungraded_results(const Assignment& assignment, const std::string& id) {
  Ledger ledger{.assignment = assignment.name};
  ledger.students.emplace_back(LedgerEntry{{.id = id}}).status = Mark::Status::not_graded;
  for (const Part& part : assignment.parts) {
    ledger.parts.push_back(entered(part));
  }
  return with_evidence(ledger, {});
}

}  // namespace grader::exports
