#include <fmt/format.h>

#include <algorithm>

#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/statistics.hpp"
#include "grader/output/pages/views.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {
namespace {

constexpr std::size_t max_people_named = 12;

/// The browser lays out only this many rows before report.js takes over the table.
constexpr std::size_t rows_shown_at_once = 100;

std::string row_numbers(const Students& students) {
  return fmt::format("{}", fmt::join(students, " "));
}

struct Bar {
  Students students;
  std::size_t failing = 0;
};

View bar_view(const Bar& bar, Points from, Points to, bool is_last, std::size_t tallest) {
  // The tallest bar fills this percentage of its box, which leaves room above for the count.
  constexpr double room = 86;
  const auto height = [&](std::size_t count) {
    return count == 0
               ? 0
               : std::max(room * static_cast<double>(count) / static_cast<double>(tallest), 1.0);
  };
  const auto percent = [](double value) { return fmt::format("{:.1f}%", value); };
  const std::size_t count = bar.students.size();
  return {{"from", from},
          {"to", is_last ? to.text() : ""},
          {"count", count > 0 ? View(count) : View()},
          {"range", say({is_last ? "report.range.last" : "report.range",
                         {{"from", from.text()}, {"to", to.text()}}})},
          {"how_many", counted("report.students", count)},
          {"rows", row_numbers(bar.students)},
          {"top", percent(100 - height(count))},
          {"height", percent(height(count))},
          {"failing_top", percent(100 - height(bar.failing))},
          {"failing_height", percent(height(bar.failing))}};
}

std::string sort_key(const std::optional<Points>& score) {
  return score ? std::to_string(score->hundredths) : "";
}

View cell_view(const PartResult& part, Mark::Status status) {
  if (!part.score) {
    return {{"remark", status == Mark::Status::pending ? words_for(status) : ""}};
  }
  const bool is_plain = part.verdict == Verdict::passed || part.verdict == Verdict::wrong_answer;
  const std::string remark = part.overridden       ? say({"report.by_hand"})
                             : !part.items.empty() ? say({"report.rubric"})
                             : is_plain            ? ""
                                                   : words_for(part.verdict);
  return {{"key", sort_key(part.score)},
          {"points", part.score},
          {"standing", standing_of(part)},
          {"remark", remark}};
}

std::string previous_text(const std::optional<PreviousMark>& previous) {
  if (!previous) {
    return "";
  }
  return say({"report.was",
              {{"mark", previous->score ? previous->score->text() : words_for(previous->status)}}});
}

/// What the total includes besides the parts, such as "late -1, adjusted +0.5".
std::string changes_text(const StudentResult& student) {
  std::vector<std::string> changes;
  if (student.late && student.score) {
    changes.push_back(
        say({"report.late", {{"points", signed_text({-student.late->points.hundredths})}}}));
  }
  for (const Adjustment& each : student.adjustments) {
    changes.push_back(say({"report.adjusted", {{"points", signed_text(each.points)}}}));
  }
  return join(changes, ", ");
}

View row_view(const StudentResult& student, Points pass_mark, View::List flags) {
  const auto cell = [&](const PartResult& part) { return cell_view(part, student.status); };
  return {{"link", teacher_link(student.id)},
          {"student", student.name_or_id()},
          {"id", student.name.empty() ? "" : student.id},
          {"group", student.group},
          {"total_key", sort_key(student.score)},
          {"total", student.score},
          {"is_failing", student.score && *student.score < pass_mark},
          {"was", previous_text(student.previous)},
          {"changes", changes_text(student)},
          {"is_rounded", rounding_note(student).has_value()},
          {"cells", list_of(student.parts, cell)},
          {"flags", std::move(flags)}};
}

}  // namespace

View people_view(const ClassResults& results, const Students& students,
                 std::optional<std::size_t> part) {
  View::List named;
  for (std::size_t i = 0; i < std::min(students.size(), max_people_named); ++i) {
    const StudentResult& student = results.students[students[i]];
    named.push_back({{"link", teacher_link(student.id, part)}, {"student", student.name_or_id()}});
  }
  return {{"others", if_any("report.others", students.size() - named.size())},
          {"named", std::move(named)},
          {"rows", students.size() > 1 ? row_numbers(students) : ""}};
}

View spread_view(const ClassResults& results) {
  const Points pass_mark = pass_mark_of(results);
  const Bins bins(results.max);
  std::vector<Bar> bars(bins.size());
  std::vector<Points> marks;
  for (std::size_t i = 0; i < results.students.size(); ++i) {
    if (const auto& score = results.students[i].score) {
      marks.push_back(*score);
      Bar& bar = bars[bins.index_of(*score)];
      bar.students.push_back(i);
      bar.failing += *score < pass_mark ? 1 : 0;
    }
  }
  if (marks.empty()) {
    return false;
  }
  std::size_t tallest = 0;
  std::size_t passing = marks.size();
  for (const Bar& bar : bars) {
    tallest = std::max(tallest, bar.students.size());
    passing -= bar.failing;
  }
  View::List views;
  for (std::size_t i = 0; i < bars.size(); ++i) {
    views.push_back(
        bar_view(bars[i], bins.edge(i), bins.edge(i + 1), i + 1 == bars.size(), tallest));
  }
  return {{"unmarked", if_any("report.unmarked", results.students.size() - marks.size())},
          {"mean", mean(marks)},
          {"median", median(marks)},
          {"passing", percentage(passing, marks.size())},
          {"pass_mark", say({results.pass_mark ? "report.pass_mark" : "report.pass_mark.default",
                             {{"pass", pass_mark.text()}}})},
          {"bars", std::move(views)}};
}

View marks_view(const ClassResults& results, const std::vector<Concern>& queue) {
  std::vector<View::List> flags(results.students.size());
  for (const Concern& concern : queue) {
    const View flag{{"flag", say({"report.flag." + concern.kind})},
                    {"needs_action", concern.needs_action}};
    for (const std::size_t student : concern.students) {
      flags[student].push_back(flag);
    }
  }
  View::List rows;
  for (std::size_t i = 0; i < results.students.size(); ++i) {
    rows.push_back(row_view(results.students[i], pass_mark_of(results), std::move(flags[i])));
    rows.back().add("starts_the_rest", i == rows_shown_at_once);
  }
  View::List columns;
  for (const ClassPart& part : results.parts) {
    columns.push_back(
        {{"part", part.name}, {"anchor", part_anchor(columns.size())}, {"part_max", part.max}});
  }
  const auto has_group = [](const StudentResult& student) { return !student.group.empty(); };
  return {{"has_groups", std::ranges::any_of(results.students, has_group)},
          {"showing", say({"report.showing", {{"some", "{some}"}, {"all", "{all}"}}})},
          {"pages_note", say({results.pages_show_hidden ? "report.pages.with_hidden"
                                                        : "report.pages.without_hidden"})},
          {"columns", std::move(columns)},
          {"students", std::move(rows)}};
}

}  // namespace grader::pages
