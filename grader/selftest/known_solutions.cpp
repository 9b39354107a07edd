#include "grader/selftest/known_solutions.hpp"

#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <sys/utsname.h>

#include "grader/cache/cache.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/lang/support.hpp"
#include "grader/loading/load.hpp"
#include "grader/outcome/mark.hpp"
#include "grader/run/sample_solution.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::selftest {
namespace {

/// A warning if a path is on a Windows drive under WSL, where Landlock's rules do not work.
std::string windows_drive_among(const std::vector<fs::path>& paths) {
  for (const fs::path& path : paths) {
    if (struct statfs about{}; ::statfs(path.c_str(), &about) == 0 && about.f_type == V9FS_MAGIC) {
      return fmt::format(
          "\n{} is on a Windows drive, where the sandbox does not work. Keep it under ~ instead.",
          path.string());
    }
  }
  return "";
}

std::string evidence_in(const PartOutcomes& part) {
  std::string text;
  for (const Outcome& outcome : part.checks) {
    const Attempt& attempt = outcome.attempt;
    text += (attempt.stopped ? say(*attempt.stopped) : attempt.got) + "\n" + attempt.standard_error;
  }
  for (const Finding& finding : part.findings) {
    text += say(finding.message) + "\n";
  }
  return printable(trim(text));
}

void grade(const SampleSolution& solution, Language language, const Assignment& assignment,
           Judge& judge) {
  const Exercise& exercise = assignment.exercises.at(solution.is_whole_program ? 1 : 0);
  const std::string file = exercise.file_name(language);
  Submission submission{.id = "self-test", .exercise = exercise.name};
  submission.kept[exercise.name] = {{submitted::Source{language, {{file, solution.text}}}, file}};
  const SubmissionOutcomes outcomes = judge.judge(submission);
  for (std::size_t i = 0; i < solution.verdicts.size(); ++i) {
    const PartOutcomes& part = outcomes.parts.at(i);
    if (const Verdict verdict = tally(part).verdict; verdict != solution.verdicts[i]) {
      throw Fault(fmt::format("In {}, {} is {} and should be {}.\n{}", solution.description,
                              part.part->name, name_of(verdict), name_of(solution.verdicts[i]),
                              evidence_in(part)));
    }
  }
}

void run_route(Judge::Route route, const InstalledTool& tool, const Judge::Options& options) {
  // Use a copy, since the grader may be installed in a folder that students' scripts can read.
  const TempDir folder;
  fs::copy(resource("selftest/assignment"), folder.path());
  const Assignment assignment = load_assignment(folder.path());
  RunOptions pinned{.cache = options.cache, .landlock = options.landlock, .explain_crashes = false};
  route.language.support().pin(tool, pinned);
  try {
    Judge judge(assignment, pinned);
    for (const SampleSolution& solution : route.language.support().samples()) {
      if (solution.is_whole_program == route.is_whole_program) {
        grade(solution, route.language, assignment, judge);
      }
    }
  } catch (const Fault& fault) {
    throw Fault(
        fmt::format("{} ({}) fails the grader's self-test, so nothing is marked with it.\n{}{}",
                    tool.program.string(), tool.version, trim(fault.what()),
                    windows_drive_among({resource("selftest"), options.cache, folder.path()})));
  }
}

}  // namespace

void run(const std::set<Judge::Route>& routes, Judge& judge) {
  for (const Judge::Route route : routes) {
    run_route(route, route.language.support().tool(judge.tools()), judge.tools().options());
  }
}

void require_passed(Judge& judge) {
  const RunOptions& options = judge.tools().options();
  std::optional<Cache> cache;
  try {
    cache.emplace(options.cache);
  } catch (const InputError&) {
    run(judge.routes(), judge);  // The cache is unusable, but Python works without one.
    return;
  }
  utsname kernel{};
  ::uname(&kernel);
  for (const Judge::Route route : judge.routes()) {
    const InstalledTool tool = route.language.support().tool(judge.tools());
    const std::string key = sha256_of_all(
        {tool.identity, route.language->key, route.is_whole_program ? "whole" : "calls",
         kernel.release, options.landlock ? "confined" : "unconfined", fs::temp_directory_path()});
    cache->entry("selftest-" + key, [&](const fs::path& entry) {
      run_route(route, tool, options);
      write_file(entry / "passed", tool.version);
    });
  }
}

}  // namespace grader::selftest
