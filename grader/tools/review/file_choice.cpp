#include "grader/tools/review/file_choice.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/intake/cohort.hpp"
#include "grader/intake/file_names.hpp"
#include "grader/intake/inventory.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/loading/load.hpp"
#include "grader/output/pages/teacher_view.hpp"
#include "grader/store/decisions.hpp"
#include "grader/store/shard.hpp"
#include "grader/store/versions.hpp"
#include "grader/tools/review/programs.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::review {
namespace {

using Json = nlohmann::json;
using Totals = std::map<std::string, std::optional<Points>>;

Json file_view(const intake::File& file) {
  Json json = {{"name", printable_line(file.name)}};
  try {
    const Language language = intake::language_of(file.name).value_or(Language());
    json["html"] = pages::highlighted_code({{file.name, intake::read_text(file, language).text}});
  } catch (const intake::Refusal& refusal) {
    json["obstacle"] = printable_line(refusal.what());
  }
  return json;
}

Totals totals_of(const MarkedClass& marked) {
  Totals totals;
  for (const StudentResult& student : marked.results().students) {
    totals[student.id] = student.score;
  }
  return totals;
}

void require_same_assignment(const Ledger& ledger) {
  const auto is_same = [](const LedgerPart& one, const LedgerPart& other) {
    return one.version == other.version && one.points == other.points;
  };
  if (!std::ranges::equal(own_parts(ledger.parts),
                          versioned_parts(load_assignment(ledger.settings.assignment)), is_same)) {
    throw InputError(say({"review.assignment_changed"}));
  }
}

std::vector<std::string> grade_arguments(const GradeSettings& settings, const fs::path& results) {
  std::vector<std::string> arguments = {fs::read_symlink("/proc/self/exe"),
                                        "grade",
                                        settings.assignment,
                                        settings.submissions,
                                        "--output=" + results.string(),
                                        "--lang=" + language()};
  if (!settings.python.empty()) {
    arguments.push_back("--python=" + settings.python);
  }
  if (const auto label = ShardLabel::find(results)) {
    arguments.push_back("--shard=" + label->shard.text());
  }
  return arguments;
}

void run_to_end(const std::vector<std::string>& arguments) {
  const TempDir folder;
  int status = -1;
  ::waitpid(start_program(arguments, folder / "errors"), &status, 0);
  if (status != 0) {
    throw InputError(say({"review.grading_failed"}) + " " +
                     std::string(trim(read_file(folder / "errors"))));
  }
}

}  // namespace

Json files_view(MarkingSession& session, const std::string& student) {
  constexpr std::size_t max_files = 100;
  std::string id;
  const GradeSettings settings = session.with_class([&](const MarkedClass& marked) {
    id = marked.ledger().students[marked.student_with(student)].id;
    return marked.ledger().settings;
  });
  const Cohort cohort(settings.submissions, load_assignment(settings.assignment),
                      {.roster = settings.roster,
                       .ours = {session.folder().path()},
                       .is_wanted = [&](const std::string& other) { return other == id; }});
  Json views = Json::array();
  if (const Submission* submission = with_id(cohort.submissions(), id)) {
    std::vector<intake::File> files = submission->inventory->files;
    std::ranges::stable_sort(
        files, {}, [](const intake::File& file) { return !intake::language_of(file.name); });
    files.resize(std::min(files.size(), max_files));
    std::ranges::transform(files, std::back_inserter(views), file_view);
  }
  return views;
}

Json choose_file(MarkingSession& session, const Json& request,
                 const std::vector<std::string>& options) {
  const std::string file = request.at("file");
  if (file.starts_with('/')) {
    throw InputError("only a file that was handed in can be chosen here");
  }
  std::vector<std::string> arguments;
  Totals others = session.with_class([&](const MarkedClass& marked) {
    const Ledger& ledger = marked.ledger();
    require_same_assignment(ledger);
    arguments = grade_arguments(ledger.settings, session.folder().path());
    const std::string& exercise =
        ledger.parts[marked.screen_named(request.at("part")).value()].exercise;
    Totals totals = totals_of(marked);
    for (const Json& key : request.at("students")) {
      const std::string& id = ledger.students[marked.student_with(key)].id;
      arguments.push_back(fmt::format("--choose={}:{}={}", id, exercise, file));
      totals.erase(id);
    }
    return totals;
  });
  arguments.insert(arguments.end(), options.begin(), options.end());
  run_to_end(arguments);
  session.publish();  // Waits for the background, so that the class is read again.
  Totals after = session.with_class(totals_of);
  std::erase_if(others, [&](const auto& each) { return after[each.first] == each.second; });
  return {{"others_moved", others.size()}};
}

}  // namespace grader::review
