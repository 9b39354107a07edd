#include "grader/judge/program.hpp"

#include <algorithm>

#include "grader/toolchain/advice.hpp"
#include "grader/toolchain/lookalikes.hpp"

namespace grader {

std::vector<SourceFile> python_sources(const Programs& programs) {
  std::vector<SourceFile> all;
  for (const auto& [name, program] : programs) {
    for (const SourceFile& file : program.sources) {
      if (std::ranges::count(all, file.name, &SourceFile::name) == 0) {
        all.push_back(file);
      }
    }
  }
  return all;
}

Failure mixed_languages(const Program& needed) {
  return {Verdict::pending, {"languages.mixed", {{"exercise", needed.exercise->name}}}};
}

std::size_t RunEnvironment::given_bytes() const {
  constexpr std::size_t block = 4096;
  std::size_t total = 0;
  for (const GivenFile& file : given) {
    total += fs::file_size(file.path) + block;
  }
  return total;
}

std::vector<std::filesystem::path> readable_by(Program::Origin origin) {
  auto paths = sandbox::runtime_paths();
  if (origin == Program::Origin::submitted_script) {
    paths.insert(paths.end(), {"/usr/bin", "/usr/lib"});
  } else if (origin == Program::Origin::submitted_binary || origin == Program::Origin::sanitized) {
    paths.emplace_back("/proc/self");  // Sanitizers read their options and their memory map there.
  }
  return paths;
}

Message compile_error_message(const Diagnostic& error) {
  const std::string place = error.file + (error.line > 0 ? ":" + std::to_string(error.line) : "");
  return {"compile_error", {{"place", place}, {"error", error.message}}};
}

void take_build(Program& program, Build build, const std::vector<SourceFile>& files) {
  for (const auto* errors : {&build.errors, &build.call_errors}) {
    for (const Diagnostic& error : *errors) {
      program.advice.emplace_back(error, advise(error, files));
    }
  }
  if (!build.program) {
    program.failure = {Verdict::compile_error, program.advice.front().second};
  }
  if (!build.uncallable.empty()) {
    const Lookalikes lookalikes(*program.exercise, files);
    for (const std::string& name : build.uncallable) {
      for (const Declaration* declared : program.exercise->signatures(name)) {
        if (auto message = lookalikes.describe(*declared)) {
          program.lookalikes.emplace(declared, *std::move(message));
        }
      }
    }
  }
  program.build = std::move(build);
  program.built_from = files;
}

Message compile_error_message(const Diagnostic& error, const Program& program) {
  for (const auto& [known, message] : program.advice) {
    // The call protocol has no column.
    if (known.file == error.file && known.line == error.line && known.message == error.message) {
      return message;
    }
  }
  return compile_error_message(error);
}

std::vector<Message> set_aside_notes(const Program& program) {
  std::vector<Message> notes;
  for (const Diagnostic& error : program.build.errors) {
    const Message advice = compile_error_message(error, program);
    notes.insert(notes.end(), {advice, {"note.was_set_aside", advice.blanks}});
  }
  return notes;
}

}  // namespace grader
