#pragma once

#include <memory>

#include "grader/inputs/space.hpp"
#include "grader/judge/python/python_session.hpp"
#include "grader/judge/workshop.hpp"

namespace grader::probing {

/// A solution to one part, in either language, that is given one step after another. Its process
/// starts with the first, and again after it is lost. Nothing that it does counts for a mark.
class Respondent {
 public:
  /// `venue` is the workshop's unless one is given.
  Respondent(const inputs::Space& space, const Programs& programs, Workshop& workshop,
             const Venue* venue = nullptr);
  Respondent(const Respondent&) = delete;
  Respondent& operator=(const Respondent&) = delete;

  Attempt run(const Step& step);

  const Part& part() const { return space_.part; }

  /// The next step gets a new process.
  void restart() { session_.reset(); }

  /// How many it has had.
  std::size_t processes() const { return processes_; }

 private:
  /// Gives the import that failed, if one did.
  std::optional<Attempt> start();

  const inputs::Space& space_;
  Workshop& workshop_;
  Hearing hearing_;
  Case imports_;
  Evidence ignored_;
  std::vector<python::reply::Trouble> set_aside_;
  std::optional<python::Plan> plan_;
  std::unique_ptr<Session> session_;
  std::size_t processes_ = 0;
};

}  // namespace grader::probing
