#include "grader/output/exports/payload.hpp"

#include "grader/assignment/fields.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::exports {
namespace {

std::vector<fs::path> files_read_by(const Assignment& assignment) {
  std::vector<fs::path> files = paths_of(assignment.given_files);
  const auto add = [&](const std::vector<fs::path>& more) {
    files.insert(files.end(), more.begin(), more.end());
  };
  for (const SourceFile& header : assignment.given) {
    files.push_back(assignment.folder / "given" / header.name);
  }
  for (const Exercise& exercise : assignment.exercises) {
    add(exercise.data_files);
    add(paths_of(exercise.starter));
  }
  for (const Case& each : assignment.cases) {
    files.push_back(assignment.folder / each.file);
    for (const Step& step : each.steps) {
      if (step.standalone) {
        add(step.standalone->data_files);
      }
    }
  }
  return files;
}

/// ldd prints `NAME => PATH (ADDRESS)` for a library, and `PATH (ADDRESS)` for the loader. For a
/// static program, as the supervisor may be, it prints no path.
void add_libraries(const fs::path& program, Payload& payload) {
  const auto ldd = find_program("ldd");
  const auto listed = ldd ? sandbox::run_trusted(*ldd, {program}) : sandbox::Finished();
  if (!ldd || listed.out.find("not found") != std::string::npos) {
    throw Fault("ldd cannot list the libraries of " + program.string());
  }
  for (const auto line : lines_of(listed.out)) {
    if (const auto start = line.find('/'); start != std::string_view::npos) {
      const fs::path library = line.substr(start, line.rfind(" (") - start);
      payload["lib/system" / library.filename()] = library;
    }
  }
}

}  // namespace

Payload tests_of(const Assignment& assignment) {
  const fs::path folder = fs::absolute(assignment.folder).lexically_normal();
  Payload payload;
  for (const fs::path& file : files_read_by(assignment)) {
    const fs::path name = fs::absolute(file).lexically_normal().lexically_relative(folder);
    if (*name.begin() == "..") {
      throw InputError(file, "this lies outside the assignment's folder; move it in");
    }
    payload[name] = file;
  }
  return payload;
}

Payload reference_of(const Assignment& assignment) {
  Payload payload;
  if (!assignment.reference || !fs::is_directory(*assignment.reference)) {
    return payload;
  }
  for (const auto& entry : fs::recursive_directory_iterator(*assignment.reference)) {
    if (entry.is_regular_file() && (is_header(entry) || language_of_source(entry))) {
      payload[entry.path().lexically_relative(*assignment.reference)] = entry;
    }
  }
  return payload;
}

Payload this_program() {
  const fs::path program = fs::read_symlink("/proc/self/exe");
  const fs::path supervisor = resource("supervisor");
  Payload payload = {{"bin/grader", program}};
  for (const auto& entry : fs::recursive_directory_iterator(supervisor.parent_path())) {
    if (entry.is_regular_file() && entry.path().extension() != ".pyc") {
      payload["lib/grader" / entry.path().lexically_relative(supervisor.parent_path())] = entry;
    }
  }
  add_libraries(program, payload);
  add_libraries(supervisor, payload);
  return payload;
}

}  // namespace grader::exports
