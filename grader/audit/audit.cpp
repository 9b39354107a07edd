#include "grader/audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/util/files.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

using Fate = Quarry::Fate;

std::vector<Message> notes_on(const Assignment& assignment, const Solution& reference,
                              const Census& census) {
  if (!assignment.reference) {
    return {{"audit.note.no_reference"}};
  }
  std::vector<Message> notes;
  for (const Exercise& exercise : assignment.exercises) {
    const handed::Source* source = reference.find(exercise.name);
    if (source == nullptr || source->language == Language::python) {
      notes.push_back({source == nullptr ? "audit.note.no_source" : "audit.note.only_python",
                       {{"file", exercise.file_name()}}});
    }
  }
  if (!census.unreached.empty()) {
    notes.push_back({"audit.note.unreached", {{"names", join(census.unreached, ", ")}}});
  }
  return notes;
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

/// Finds where the references diverge, and what marks come free.
void examine_parts(Audit& audit, Judge& judge, std::size_t jobs) {
  const Assignment& assignment = *audit.assignment;
  const std::size_t count = assignment.parts.size();
  std::vector<std::optional<Divergence>> divergences(count);
  std::vector<std::optional<FreeMarks>> free_marks(count);
  parallel_for(2 * count, jobs, [&](std::size_t index) {
    const Part& part = assignment.parts[index % count];
    if (index < count) {
      divergences[index] = find_divergence(assignment, audit.references, audit.doubts, judge, part);
    } else {
      free_marks[index - count] =
          find_free_marks(assignment, audit.references.main, judge, part, audit.public_only);
    }
  });
  audit.divergences = those_found(std::move(divergences));
  audit.free_marks = those_found(std::move(free_marks));
}

void attach(const std::vector<Excuse>& excuses, Audit& audit) {
  for (const Excuse& excuse : excuses) {
    const auto quarry = std::ranges::find_if(audit.quarries, [&](const Quarry& each) {
      return each.mutant.signature.matches(excuse.mutant);
    });
    if (quarry == audit.quarries.end()) {
      audit.bad_excuses.push_back({BadExcuse::Kind::stale, excuse});
    } else {
      quarry->excuse = excuse;
    }
  }
}

void add_refuted_excuses(Audit& audit) {
  for (const Quarry& quarry : audit.quarries) {
    if (quarry.excuse && quarry.fate != Fate::excused) {
      audit.bad_excuses.push_back({quarry.fate == Fate::caught     ? BadExcuse::Kind::caught
                                   : quarry.fate == Fate::survived ? BadExcuse::Kind::distinguished
                                                                   : BadExcuse::Kind::stale,
                                   *quarry.excuse});
    }
  }
}

}  // namespace

std::size_t Audit::count(Fate fate) const {
  return static_cast<std::size_t>(std::ranges::count(quarries, fate, &Quarry::fate));
}

Audit run_audit(const Assignment& assignment, const Options& options) {
  const auto excuses = load_excuses(assignment);
  Judge::Options judging = options.judging;
  judging.explain_crashes = false;
  Audit audit{&assignment, judging.public_only, options.runs, References::of(assignment)};
  const Solution& reference = audit.references.main;

  Judge judge(assignment, judging);
  audit.doubts = rehearse(assignment, audit.references, judge, options.runs, options.jobs);
  examine_parts(audit, judge, options.jobs);

  Census census = take_census(assignment, reference);
  audit.notes = notes_on(assignment, reference, census);
  audit.quarries = std::move(census.quarries);
  attach(excuses, audit);
  hunt(audit.quarries, without_doubts(assignment, audit.doubts), reference, judging, options.jobs);
  add_refuted_excuses(audit);
  return audit;
}

std::string id_of(const Quarry& quarry, const Audit& audit) {
  return fmt::format("mutant-{:0{}}", &quarry - audit.quarries.data() + 1,
                     std::to_string(audit.quarries.size()).size());
}

void write_mutants(const Audit& audit, const fs::path& folder) {
  for (const Quarry& quarry : audit.quarries) {
    if (quarry.fate == Fate::uncompilable) {
      continue;
    }
    for (const auto& [exercise, source] : quarry.applied_to(audit.references.main).sources) {
      for (const auto& [name, text] : source.files) {
        write_file(folder / id_of(quarry, audit) / name, text);
      }
    }
  }
}

}  // namespace grader::audit
