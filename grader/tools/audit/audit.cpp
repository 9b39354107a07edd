#include "grader/tools/audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/util/files.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

std::vector<Message> notes_on(const Assignment& assignment, const Solution& reference,
                              const MutantList& listed) {
  if (!assignment.reference) {
    return {{"audit.note.no_reference"}};
  }
  std::vector<Message> notes;
  for (const Exercise& exercise : assignment.exercises) {
    const submitted::Source* source = reference.find(exercise.name);
    if (source == nullptr || !source->language->has_mutants) {
      notes.push_back({source == nullptr ? "audit.note.no_source" : "audit.note.only_python",
                       {{"file", exercise.file_name()}}});
    }
  }
  if (!listed.unreached.empty()) {
    notes.push_back({"audit.note.unreached", {{"names", join(listed.unreached, ", ")}}});
  }
  return notes;
}

/// Skips a part in which a reference already fails a check or a rule.
std::optional<Divergence> find_divergence(const Audit& audit, Judge& judge, const Part& part) {
  if (!audit.references.has_both(part.exercise) || part.manual ||
      std::ranges::count(audit.failed_items, &part, &FailedItem::part) > 0) {
    return std::nullopt;
  }
  auto input = judge.distinguish(audit.references.second.as_submission(*audit.assignment), part);
  return input ? std::optional(Divergence{&part, *std::move(input)}) : std::nullopt;
}

template <class T>
std::vector<T> those_found(std::vector<std::optional<T>> searches) {
  std::vector<T> found;
  for (auto& each : searches) {
    if (each) {
      found.push_back(*std::move(each));
    }
  }
  return found;
}

/// For each part, finds an input on which the references differ, and the marks that stubs earn.
void examine_parts(Audit& audit, Judge& judge, std::size_t jobs) {
  const Assignment& assignment = *audit.assignment;
  const std::size_t count = assignment.parts.size();
  std::vector<std::optional<Divergence>> divergences(count);
  std::vector<std::optional<FreeMarks>> free_marks(count);
  parallel_for(2 * count, jobs, [&](std::size_t index) {
    const Part& part = assignment.parts[index % count];
    if (index < count) {
      divergences[index] = find_divergence(audit, judge, part);
    } else {
      free_marks[index - count] =
          find_free_marks(assignment, audit.references.main, judge, part, audit.public_only);
    }
  });
  audit.divergences = those_found(std::move(divergences));
  audit.free_marks = those_found(std::move(free_marks));
}

void attach(const std::vector<EquivalentMutant>& equivalents, Audit& audit) {
  for (const EquivalentMutant& equivalent : equivalents) {
    const auto result = std::ranges::find_if(audit.results, [&](const MutantResult& each) {
      return each.mutant.signature.matches(equivalent.mutant);
    });
    if (result == audit.results.end()) {
      audit.refuted_equivalents.push_back({RefutedEquivalent::Kind::stale, equivalent});
    } else {
      result->equivalent = equivalent;
    }
  }
}

void add_refuted_equivalents(Audit& audit) {
  for (const MutantResult& result : audit.results) {
    if (result.equivalent && result.status != MutantStatus::declared_equivalent) {
      audit.refuted_equivalents.push_back(
          {result.status == MutantStatus::caught     ? RefutedEquivalent::Kind::caught
           : result.status == MutantStatus::survived ? RefutedEquivalent::Kind::distinguished
                                                     : RefutedEquivalent::Kind::stale,
           *result.equivalent});
    }
  }
}

}  // namespace

std::size_t Audit::count(MutantStatus status) const {
  return static_cast<std::size_t>(std::ranges::count(results, status, &MutantResult::status));
}

Audit run_audit(const Assignment& assignment, const AuditOptions& options) {
  const auto equivalents = load_equivalents(assignment);
  Judge::Options judging = options.judging;
  judging.explain_crashes = false;
  Audit audit{&assignment, judging.public_only, options.runs, ReferenceSolutions::of(assignment)};
  const Solution& reference = audit.references.main;

  Judge judge(assignment, judging);
  audit.failed_items =
      run_references(assignment, audit.references, judge, options.runs, options.jobs);
  examine_parts(audit, judge, options.jobs);

  MutantList listed = list_mutants(assignment, reference);
  audit.notes = notes_on(assignment, reference, listed);
  audit.results = std::move(listed.results);
  attach(equivalents, audit);
  run_mutants(audit.results, without_failed(assignment, audit.failed_items), reference, judging,
              options.jobs);
  add_refuted_equivalents(audit);
  return audit;
}

std::string id_of(const MutantResult& result, const Audit& audit) {
  return fmt::format("mutant-{:0{}}", &result - audit.results.data() + 1,
                     std::to_string(audit.results.size()).size());
}

void write_mutants(const Audit& audit, const fs::path& folder) {
  for (const MutantResult& result : audit.results) {
    if (result.status == MutantStatus::uncompilable) {
      continue;
    }
    for (const auto& [exercise, source] : result.applied_to(audit.references.main).sources) {
      for (const auto& [name, text] : source.files) {
        write_file(folder / id_of(result, audit) / name, text);
      }
    }
  }
}

}  // namespace grader::audit
