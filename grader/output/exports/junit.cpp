#include <pugixml.hpp>
#include <sstream>

#include "grader/output/exports/account.hpp"
#include "grader/util/unicode.hpp"

// Each student is a test suite, and each part is a test case. printable() has already escaped every
// character that XML 1.0 forbids.

namespace grader::exports {
namespace {

/// GitLab accepts 30 MB. This limit leaves room for the markup and for XML entities.
constexpr std::size_t bytes_for_details = 8'000'000;

void set(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = value.c_str();
}

void set_counts(pugi::xml_node node) {
  for (const auto& [name, query] : {std::pair{"tests", ".//testcase"},
                                    {"failures", ".//failure"},
                                    {"errors", ".//error"},
                                    {"skipped", ".//skipped"}}) {
    node.append_attribute(name) = node.select_nodes(query).size();
  }
}

void add_property(pugi::xml_node properties, const char* name, const std::string& value) {
  pugi::xml_node property = properties.append_child("property");
  set(property, "name", name);
  set(property, "value", value);
}

void add_properties(pugi::xml_node suite, const StudentResult& student, const Options& options) {
  pugi::xml_node properties = suite.append_child("properties");
  add_property(properties, "status", name_of(student.status));
  if (student.score && !options.public_only) {
    add_property(properties, "score", student.score->text());
    add_property(properties, "max", student.max.text());
  }
}

/// The message is also put in the text, since GitLab shows the text and Jenkins the message first.
void add_result(pugi::xml_node test, const PartAccount& part, const StudentResult& student,
                const std::string& message, const std::string& details) {
  if (part.result.has_full_marks()) {
    return;
  }
  const bool is_ours = student.status == Mark::Status::not_graded;
  const char* kind = part.has_failed() ? "failure" : is_ours ? "error" : "skipped";
  pugi::xml_node result = test.append_child(kind);
  set(result, "message", message);
  if (part.has_failed()) {
    set(result, "type", name_of(part.result.verdict));
  }
  result.text() = (message + (details.empty() ? "" : "\n\n" + details)).c_str();
}

void add_suite(pugi::xml_node suites, const ClassResults& results, const StudentResult& student,
               const Options& options) {
  const std::size_t room = bytes_for_details / (results.students.size() * results.parts.size());
  const StudentAccount account = account_of(results, student, options);
  pugi::xml_node suite = suites.append_child("testsuite");
  set(suite, "name", student.label());
  add_properties(suite, student, options);
  for (const PartAccount& part : account.parts) {
    pugi::xml_node test = suite.append_child("testcase");
    // GitLab keeps one test for each classname and name, so the classname includes the student.
    set(test, "classname", printable_line(results.assignment + "." + student.id));
    set(test, "name", part.name);
    const std::string mark = mark_text(part.result.score, part.result.max, options);
    const bool was_run = part.result.score || student.status == Mark::Status::pending;
    add_result(test, part, student,
               was_run ? (mark.empty() ? "" : mark + ": ") + part.summary : account.no_mark,
               abbreviate(part.details(), room));
  }
  if (!account.notes.empty()) {
    suite.append_child("system-err").text() = abbreviate(account.notes, room).c_str();
  }
  set_counts(suite);
}

}  // namespace

Export junit_report(const ClassResults& results, const Options& options) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites");
  set(suites, "name", printable_line(results.assignment));
  for (const StudentResult& student : results.students) {
    add_suite(suites, results, student, options);
  }
  set_counts(suites);
  std::ostringstream text;
  document.save(text, "  ");
  return {text.str(), "<testsuites", undecided_students(results, options)};
}

}  // namespace grader::exports
