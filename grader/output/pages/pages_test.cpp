#include "grader/output/pages/pages.hpp"

#include <gmock/gmock.h>

#include "grader/feedback/disclosure.hpp"
#include "grader/output/pages/fixture.hpp"
#include "grader/output/pages/page_name.hpp"
#include "grader/output/pages/teacher_view.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::pages {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string first_page(const InventedClass& invented) {
  return student_page(invented.results, invented.results.students.front());
}

/// Each text that a hidden check can leave in the evidence is SECRET- and a name for that text.
class HiddenChecks : public testing::Test {
 protected:
  HiddenChecks() {
    const StepQuote hidden_step{9, "SECRET-step", true};
    const Message crash{"crash.exception", {{"exception", "SECRET-exception"}}};

    CheckEvidence wrong = answered(1, "SECRET-got");
    wrong.file = "SECRET-file";
    wrong.step = {1, "SECRET-call", true};
    wrong.input = "SECRET-input";
    wrong.failure->expected = "SECRET-expected\n";
    wrong.failure->standard_error = "SECRET-stderr";
    CheckEvidence mismatch =
        stopped(2, Verdict::compile_error,
                {"compile_error.mismatch", {{"error", "SECRET-types"}, {"signature", "f()"}}});
    mismatch.step.hidden = true;

    CheckEvidence needs_hidden = stopped(3, Verdict::runtime_error, crash);
    needs_hidden.failure->failed_step = hidden_step;
    CheckEvidence uses_hidden = answered(4, "SECRET-result");
    uses_hidden.failure->context = {{8, "SECRET-context", true}};
    CheckEvidence after_hidden = answered(5, "SECRET-remembered");
    after_hidden.failure->follows_hidden = true;
    after_hidden.failure->hints = {{"crash.exception", {{"exception", "SECRET-hint"}}}};
    after_hidden.failure->standard_error = "SECRET-repeated";
    CheckEvidence example = answered(6, "SECRET-example");
    example.step.hidden = true;

    StudentEvidence& evidence = invented.evidence_of(invented.add(
        {wrong, mismatch, needs_hidden, uses_hidden, after_hidden, answered(7, "plain")}));
    evidence.failed_examples = {example};
    evidence.parts[0].rules = {
        {"returns_new", Verdict::rule_broken, {"rule.returns_new", {{"call", "SECRET-rule"}}}},
        {"forbids", Verdict::rule_broken, {"rule.forbids", {{"call", "f(7)"}, {"name", "g"}}}}};
  }

  InventedClass invented;
};

TEST_F(HiddenChecks, AreOnlyCountedUnlessTheTeacherChooses) {
  const std::string page = first_page(invented);
  EXPECT_THAT(page, Not(HasSubstr("SECRET")));
  EXPECT_THAT(page, HasSubstr("0 of 2"));
  EXPECT_THAT(page, HasSubstr("<mark>plain</mark>"));
  EXPECT_THAT(page, HasSubstr("its own argument in one of the tests"));
  EXPECT_THAT(page, HasSubstr("and did in f(7)"));
}

TEST_F(HiddenChecks, AreShownInFullIfTheTeacherChooses) {
  invented.results.pages_show_hidden = true;
  const std::string page = first_page(invented);
  for (const std::string route :
       {"step", "exception", "file", "call", "input", "stderr", "types", "result", "context",
        "remembered", "hint", "repeated", "example", "rule"}) {
    EXPECT_THAT(page, HasSubstr("SECRET-" + route));
  }
}

TEST(StudentPage, TellsOfACompileErrorThatOnlyHiddenChecksReached) {
  InventedClass invented;
  CheckEvidence check = stopped(1, Verdict::compile_error,
                                {"compile_error", {{"place", "m.cpp:2"}, {"error", "no such x"}}});
  check.step.hidden = true;
  invented.evidence_of(invented.add({check})).exercises = {
      {.sources = {{"m.cpp", "int f() {\n\treturn x;\n}\n"}}}};
  EXPECT_THAT(first_page(invented), HasSubstr("m.cpp:2: no such x"));
  EXPECT_THAT(first_page(invented),
              HasSubstr(R"(data-line="2" class="blamed">    return x;</li>)"));
}

TEST(StudentPage, NamesNoFolderOfTheTeachers) {
  InventedClass invented;
  CheckEvidence check = stopped(1, Verdict::runtime_error,
                                {"crash.exception", {{"exception", "in '/home/teacher/a.py'"}}});
  check.file = "../teacher/t.txt";
  check.failure->standard_error = "/home/teacher/m.cpp:3: assertion failed";
  StudentResult& student = invented.add({check});
  student.status = Mark::Status::pending;
  student.score.reset();
  student.reason = {"not_graded", {{"cause", "/home/teacher is full"}}};
  EXPECT_THAT(first_page(invented), Not(testing::ContainsRegex("/teacher|/home")));
  EXPECT_THAT(first_page(invented), HasSubstr("…/m.cpp:3: assertion failed"));
}

TEST(StudentPage, OnlyPathsAreCutDown) {
  EXPECT_EQ(without_folders("1/2 a / b /x http://a/b/c (/a/b)"), "1/2 a / b /x http://a/b/c (…/b)");
}

TEST(StudentPage, ShowsAFailedStepOnceHoweverManyChecksNeedIt) {
  InventedClass invented;
  std::vector checks = {answered(1, "7"), answered(2, "7"), answered(3, "7")};
  checks[1].failure->failed_step = checks[2].failure->failed_step = checks[0].step;
  invented.add(checks);
  EXPECT_THAT(first_page(invented), HasSubstr("2 later checks need this step"));
  EXPECT_THAT(first_page(invented), Not(HasSubstr("f(2)")));
}

TEST(StudentPage, ShowsARepairOnlyOnceItIsAccepted) {
  InventedClass invented;
  auto& repair = invented.add({answered(1, "7")}).parts[0].repair;
  repair = {.file = "m.py", .edits = 1, .diff = "@@ -1 +1 @@\n-wrong\n+mended\n"};
  EXPECT_THAT(first_page(invented), Not(HasSubstr("mended")));
  repair->is_accepted = true;
  EXPECT_THAT(first_page(invented), HasSubstr(R"(<pre class="added"><mark>mended</mark></pre>)"));
}

TEST(StudentPage, ShowsTheTeachersDecisionsButNotTheirDoubts) {
  InventedClass invented;
  StudentResult& student = invented.add({answered(1, "right")});
  invented.evidence_of(student).exercises = {{.sources = {{"m.py", "one\ntwo\n"}}}};
  student.parts[0].items = {{"<b>Long", {-50}}};
  student.parts[0].comments = {{"m.py", 1, "Moved", true}, {"m.py", 2, "<i>Why?"}};
  student.late = {2, {100}};
  student.adjustments = {{{25}, "Power cut"}};
  student.doubts = student.notes = {{"missing.empty", {{"file", "SECRET"}}}};
  const std::string page = first_page(invented);
  for (const char* text :
       {"<b>-0.5</b> &lt;b&gt;Long", "m.py:1</code> Moved", ">one</li>",
        R"(two<p class="comment">&lt;i&gt;Why?</p>)", "2 days late: -1", "+0.25 (Power cut)"}) {
    EXPECT_THAT(page, HasSubstr(text));
  }
  EXPECT_THAT(page, Not(HasSubstr("SECRET")));
}

TEST(StudentPage, QuotesTheStudentsOwnCallInACompileError) {
  InventedClass invented;
  invented.add({stopped(1, Verdict::compile_error,
                        {"compile.no_match",
                         {{"place", "m.cpp:1"},
                          {"call", "g(int)"},
                          {"code", "s = \"漢é\" + name;"},
                          {"caret", "            ^"}}})});
  EXPECT_THAT(first_page(invented), HasSubstr("which is g(int)."));
  EXPECT_THAT(first_page(invented), HasSubstr(" + <mark>name</mark>;</pre>"));
}

TEST(TeacherView, TheCostsAddUpToWhatThePartLost) {
  InventedClass invented;
  std::vector checks = {answered(1, "7"), answered(2, "right"), answered(3, "7"), answered(4, "7"),
                        answered(5, "right")};
  for (CheckEvidence& check : checks) {
    check.weight = 1;
    check.group = check.step.line < 4 ? "pair" : "";
  }
  const auto costs = [&] {
    const StudentResult& student = invented.add(checks);
    const std::string html =
        teacher_part(invented.results, student, invented.evidence_of(student), 0);
    std::vector<std::string> found;
    for (const auto piece : split(html, '<')) {
      if (piece.starts_with(R"(span class="cost">)")) {
        found.emplace_back(piece.substr(piece.find('>') + 1));
      }
    }
    return found;
  };
  EXPECT_THAT(costs(), testing::ElementsAre("costs 6", "costs 2"));
  checks.back().passes_when_empty = true;
  EXPECT_THAT(costs(), testing::ElementsAre("costs 6", "costs 2", "costs 2"));
}

TEST(TeacherView, AGroupToMarkOnceAgreesOnEveryCheck) {
  InventedClass invented;
  invented.add(2, {"7", "right"});
  invented.add(3, {"7", "8"});
  invented.add(1, {"7", "9"});
  invented.add(2, {"right", "right"});
  for (int i = 0; i < 2; ++i) {
    invented.add({stopped(1, Verdict::compile_error, {"compile_error"})});
  }
  std::map<std::uint64_t, std::string> alike;
  for (std::size_t i = 0; i < invented.results.students.size(); ++i) {
    const StudentEvidence evidence = invented.results.evidence(invented.results.students[i]);
    alike[hash_of_answers(evidence.parts.at(0))] += std::to_string(i);
  }
  EXPECT_EQ(alike[0], "6789");
  std::set<std::string> groups;
  for (const auto& [hash, students] : alike) {
    groups.insert(students);
  }
  EXPECT_EQ(groups, (std::set<std::string>{"01", "234", "5", "6789"}));
}

TEST(Report, PutsWhatNeedsADecisionFirst) {
  InventedClass invented;
  invented.add(1, {"right"});
  invented.results.students[0].rescues = {{"missing.empty", {{"file", "a+b & c.cpp"}}}};
  invented.results.students[0].notes = {{"absent"}};
  invented.results.students[0].doubts = {{"absent"}};
  invented.results.students[0].previous = {.score = Points{250}};
  invented.results.students[0].group = "evening";
  invented.add({answered(1, "right")}).parts[0].overridden = {
      .reason = "seen", .is_stale = true, .points = {1000}};
  invented.evidence_of(invented.add({answered(1, "right")})).parts[0].rules = {
      {"lazy", Verdict::pending, {"rule.lazy"}}};
  for (const auto status : {Mark::Status::pending, Mark::Status::not_graded}) {
    StudentResult& student = invented.add({});
    student.status = status;
    student.score = student.parts[0].score = std::nullopt;
  }
  const TempDir folder;
  write_pages(invented.results, folder.path());
  const std::string report = read_file(folder / "report.html");

  std::size_t at = 0;
  for (const char* next :
       {"5 students need a decision", "Not graded", "Pending", "Stale overrides",
        "f: set to 10 (seen)", "Undecided rules", "Doubts", "Rescued files", "a+b &amp; c.cpp",
        "Notes", "Leaves out 2 students", "evening", "was 2.5"}) {
    at = report.find(next, at);
    ASSERT_NE(at, std::string::npos) << next;
  }
  EXPECT_EQ(list_folder(folder / "pages").size(), 5);
}

TEST(PageName, StaysInItsFolderAndIsNobodyElses) {
  EXPECT_EQ(page_path("Gal·la d'Ors"), "pages/Gal·la d'Ors.html");
  EXPECT_EQ(link_to(page_path("a+b & c#%é")), "pages/a%2Bb%20%26%20c%23%25%C3%A9.html");
  EXPECT_THAT(page_path("../x:\xff"), testing::MatchesRegex("pages/_._x__xff-[0-9a-f]{16}.html"));
  EXPECT_NE(page_path("a/b"), page_path("a_b"));
  const std::string long_id(300, 'x');
  EXPECT_NE(page_path(long_id + "1"), page_path(long_id + "2"));
  EXPECT_LT(page_path(long_id).size(), 255);
}

}  // namespace
}  // namespace grader::pages
