#include "grader/lang/cpp/repair/syntax_check.hpp"

#include <algorithm>
#include <cstdio>

#include "grader/intake/submission.hpp"
#include "grader/lang/cpp/build/toolchain.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

std::size_t index_of_file(const std::vector<SourceFile>& files, std::string_view name) {
  name.remove_prefix(name.starts_with("./") ? 2 : 0);
  return static_cast<std::size_t>(std::ranges::find(files, name, &SourceFile::name) -
                                  files.begin());
}

std::size_t offset_of(const std::string& text, Position position) {
  std::size_t offset = 0;
  for (int line = 1; line < position.line && offset < text.size(); ++line) {
    offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
  }
  return std::min(offset + static_cast<std::size_t>(std::max(position.column, 1)) - 1, text.size());
}

/// Reads the lines that -fdiagnostics-parseable-fixits adds: `fix-it:"a.cpp":{4:3-4:6}:"text"`.
Corrections hints_in(std::string_view output, const std::vector<SourceFile>& files) {
  constexpr std::string_view label = "fix-it:\"";
  constexpr std::size_t max_hint_bytes = 60;
  Corrections hints;
  for (const std::string_view line : lines_of(output)) {
    const std::size_t range = line.find("\":{");
    const std::size_t quote = line.find("}:\"", range);
    Position from;
    Position to;
    if (!line.starts_with(label) || quote == std::string_view::npos || !line.ends_with('"') ||
        std::sscanf(std::string(line.substr(range)).c_str(), "\":{%9d:%9d-%9d:%9d}", &from.line,
                    &from.column, &to.line, &to.column) != 4) {
      continue;
    }
    std::string text;
    for (std::size_t at = quote + 3; at + 1 < line.size(); ++at) {
      const bool is_escape = line[at] == '\\';
      at += is_escape ? 1 : 0;
      text += is_escape && line[at] == 'n' ? '\n' : line[at];
    }
    const std::size_t file = index_of_file(files, line.substr(label.size(), range - label.size()));
    if (file < files.size() && from <= to && text.size() <= max_hint_bytes) {
      const std::size_t begin = offset_of(files[file].text, from);
      const std::size_t end = std::max(begin, offset_of(files[file].text, to));
      hints.push_back({file, begin, end - begin, text});
    }
  }
  return hints;
}

/// Writes the teacher's headers that the student's files may include.
void write_given(const fs::path& folder, const FailingCode& code, const Assignment& assignment) {
  std::vector<GivenFile> files;
  if (const auto found = code.exercise.included.find(code.source.language);
      found != code.exercise.included.end()) {
    files = found->second;
  }
  for (const fs::path& file : code.exercise.data_files) {
    files.push_back({file.filename(), file});
  }
  for (const auto& [name, path] : files) {
    if (is_header(name)) {
      write_file(folder / name, read_file(path));
    }
  }
  write_files(folder, assignment.given);
}

/// Writes the files that hold the part's tests, and their headers. Returns the names of the former.
std::vector<std::string> write_suites(const fs::path& folder, const Part& part,
                                      const Assignment& assignment) {
  std::vector<std::string> names;
  for (const Case& each : assignment.cases) {
    const auto test = std::ranges::find_if(
        each.steps, [&](const Step& step) { return step.is_check_of(part) && step.is_in_code(); });
    if (test == each.steps.end()) {
      continue;
    }
    for (const fs::path& file : test->standalone->data_files) {
      if (is_header(file.filename())) {
        write_file(folder / file.filename(), read_file(file));
      }
    }
    const std::string source = read_file(test->standalone->code);
    std::string text;
    for (const std::string_view line : lines_of(source)) {  // Every file is in one folder here.
      const std::string_view name = trim(line.substr(line.rfind('/') + 1));
      const bool is_moved = line.starts_with("#include \"") && name.ends_with('"') &&
                            fs::exists(folder / name.substr(0, name.size() - 1));
      text.append(is_moved ? "#include \"" : "").append(is_moved ? name : line).append("\n");
    }
    names.push_back("grader_suite_" + std::to_string(names.size()) + ".cpp");
    write_file(folder / names.back(), text);
  }
  return names;
}

}  // namespace

SyntaxCheck::SyntaxCheck(const FailingCode& code, std::vector<std::string> units,
                         const Dialect& dialect, Tools& tools)
    : uses_header(code.source.language->answers_calls),
      code_(code),
      units_(std::move(units)),
      dialect_(dialect),
      tools_(tools) {}

SyntaxCheck::SyntaxReport SyntaxCheck::run(const std::vector<SourceFile>& files,
                                           int max_errors) const {
  const auto& toolchain = tools_.get<Toolchain>();
  const Compiler& compiler = toolchain.compiler();
  const TempDir temporary(tools_.scratch());
  const fs::path folder = fs::canonical(temporary.path());
  write_given(folder, code_, tools_.assignment());
  write_files(folder, files);
  std::vector<std::string> arguments = dialect_.flags(compiler);
  arguments.insert(arguments.end(),
                   {"-fsyntax-only", "-fdiagnostics-parseable-fixits", "-w", "-idirafter", ".",
                    "-fmax-errors=" + std::to_string(max_errors), "-x" + dialect_.name});
  std::vector<fs::path> readable;
  if (uses_header) {
    // Grading has usually left this header in the cache.
    const PrecompiledHeader::Extras extras{.library = costly_library(files.front()),
                                           .instances = true};
    const fs::path header = toolchain.shortcuts().header_alone(extras).header->file();
    arguments.insert(arguments.end(), {"-include", header});
    readable.push_back(header.parent_path());
  }
  for (const std::string& header : code_.exercise.given_headers) {
    if (std::ranges::none_of(files, [&](const SourceFile& file) {
          return file.text.find(header) != std::string::npos;
        })) {
      arguments.insert(arguments.end(), {"-include", header});
    }
  }
  for (const SourceFile& file : files) {
    if (units_.empty() || std::ranges::count(units_, file.name) > 0) {
      arguments.push_back("./" + file.name);
    }
  }
  const std::size_t own_arguments = arguments.size();
  if (max_errors == 0 && std::ranges::any_of(files, [](const SourceFile& file) {
        return file.text.find("template") != std::string::npos;
      })) {
    std::ranges::copy(write_suites(folder, code_.part, tools_.assignment()),
                      std::back_inserter(arguments));
  }

  const auto lock = tools_.gate().together();
  const sandbox::Finished run = uses_header ? compiler.compile(folder, arguments, readable)
                                            : compiler.compile_whole(folder, arguments, readable);
  SyntaxReport report{.hints = hints_in(run.err, files), .is_clean = run.ending.succeeded()};
  for (const CompilerError& error : parse_errors(run.err)) {
    if (const auto places = places_in(files, error); !places.empty()) {
      const Location& place = places.front();
      report.errors.push_back({index_of_file(files, place.file), place.position, error.message});
    }
  }
  // A suite may need flags that this check does not have.
  report.is_clean = report.is_clean || (arguments.size() > own_arguments && report.errors.empty());
  return report;
}

}  // namespace grader::repair
