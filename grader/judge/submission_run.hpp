#pragma once

#include "grader/judge/tools.hpp"

namespace grader {

/// One version of one submission: a file for each exercise, built and ready to be tried.
class SubmissionRun {
 public:
  SubmissionRun(const Assignment& assignment, Tools& tools, std::string id);

  /// Builds it. An exercise that is not `listed` is left out of the outcomes.
  void add(const Exercise& exercise, const SubmittedFile& submitted_file, bool listed);

  const Program& program(const Exercise& exercise) const { return programs_.at(exercise.name); }

  const Programs& programs() const { return programs_; }

  /// Runs the parts, each in the way that its exercise calls for. Only once.
  SubmissionOutcomes run(const std::vector<const Part*>& parts, bool public_only,
                         Recordings* recordings);

 private:
  Program build(const Exercise& exercise, const SubmittedFile& submitted_file);
  void build_source(const submitted::Source& source, Program& program);
  void take_executable(const submitted::Executable& executable, Program& program);
  void note_set_aside(const std::string& file, const Message& note);

  const Assignment& assignment_;
  Tools& tools_;
  Programs programs_;
  std::map<std::string, programs::Runnable> whole_programs_;
  SubmissionOutcomes outcomes_;
};

}  // namespace grader
