#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grader/assignment/load.hpp"
#include "grader/cli/judging.hpp"
#include "grader/report/progress.hpp"
#include "grader/report/results_folder.hpp"
#include "grader/report/table.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

void warn_of_loose_files(const fs::path& folder) {
  for (const auto& entry : list_folder(folder)) {
    if ((entry.extension() == ".cpp" || entry.extension() == ".zip") && !fs::is_directory(entry)) {
      fmt::print(stderr, "warning: {}: not in a student's folder, so not graded\n",
                 printable_line(entry.string()));
    }
  }
}

/// A fault with one student is never their zero, and does not stop the rest of the class. A mistake
/// in the assignment does, since it bears on everyone.
Mark grade_one(const Submission& submission, const Assignment& assignment, Judge& judge,
               const ResultsFolder& results) {
  SubmissionOutcomes outcomes;
  Mark mark = absent(submission.id, assignment);
  try {
    if (!is_vacant(submission)) {
      outcomes = judge.judge(submission);
      mark = score(outcomes);
    }
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& fault) {
    mark = not_graded(submission.id, assignment, std::string(split(fault.what(), '\n').front()));
  }
  results.add(outcomes, mark);
  return mark;
}

class Grade : public Command {
 public:
  Description describe() override {
    return {"grade",
            "Grade a class",
            "grader grade exam submissions -o results",
            {assignment_argument(assignment_),
             {"SUBMISSIONS", &submissions_, "", "A folder with one folder for each student", true},
             {"-o,--output", &results_, "RESULTS", "The folder to write the marks in", true},
             {"-j,--jobs", &jobs_, "N", "Students at a time (default: one for each CPU)"},
             judging_.cache_option(),
             judging_.python_option(),
             judging_.no_landlock_option()}};
  }

  Exit run() override {
    const Assignment assignment = load_assignment(assignment_);
    Judge::Options options = judging_.for_strangers();
    options.secrets = {submissions_, results_};
    const auto submissions = find_submissions(submissions_, {results_, options.cache});
    warn_of_loose_files(submissions_);
    Judge judge(assignment, options);
    for (const Submission& each : submissions) {
      judge.require_tools(each);
    }

    const ResultsFolder results(results_, assignment);
    std::vector<Mark> marks(submissions.size());
    {
      Progress progress(submissions.size());
      parallel_for(submissions.size(), static_cast<std::size_t>(jobs_), [&](std::size_t i) {
        marks[i] = grade_one(submissions[i], assignment, judge, results);
        progress.advance();
      });
    }
    results.commit(marks);

    fmt::print("{}\nMarks and records are in {}\n", show_table(marks, Style::of(STDOUT_FILENO)),
               printable_line(results_));
    return std::ranges::count(marks, Mark::Status::not_graded, &Mark::status) > 0 ? Exit::fault
                                                                                  : Exit::done;
  }

 private:
  std::string assignment_;
  std::string submissions_;
  std::string results_;
  int jobs_ = static_cast<int>(usable_cpus());
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Command> grade_command() {
  return std::make_unique<Grade>();
}

}  // namespace grader::cli
