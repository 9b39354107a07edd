#include "grader/output/pages/pages.hpp"

#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/views.hpp"
#include "grader/util/files.hpp"
#include "grader/util/parallel.hpp"

namespace grader {
namespace {

std::string page_of(const ClassResults& results, const StudentResult& student,
                    const StudentEvidence& evidence) {
  const Audience audience = student_audience(results.pages_show_hidden);
  return pages::render(
      "student", pages::student_view(results.assignment, disclose(student, evidence, audience)));
}

}  // namespace

void write_pages(const ClassResults& results, const fs::path& folder,
                 const std::set<std::string>& unchanged) {
  pages::Survey survey(results);
  parallel_for(results.students.size(), usable_cpus(), [&](std::size_t index) {
    const StudentResult& student = results.students[index];
    const StudentEvidence evidence = results.evidence(student);
    survey.add(index, evidence);
    if (!unchanged.contains(student.id)) {
      write_file(folder / pages::page_path(student.id), page_of(results, student, evidence));
      write_file(folder / pages::teacher_page_path(student.id),
                 pages::render("teacher", pages::teacher_view(results, student, evidence)));
    }
  });
  write_file(folder / "report.html",
             pages::render("report", pages::report_view(results, survey.finish())));
}

std::string student_page(const ClassResults& results, const StudentResult& student) {
  return page_of(results, student, results.evidence(student));
}

}  // namespace grader
