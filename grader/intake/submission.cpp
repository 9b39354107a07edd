#include "grader/intake/submission.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/util/cpp_tokens.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{1} << 20;
constexpr std::size_t max_executable_bytes = std::size_t{32} << 20;
constexpr std::size_t max_source_files = 32;

bool is_present(const fs::path& path) {
  std::error_code error;
  const auto status = fs::symlink_status(path, error);
  return status.type() != fs::file_type::not_found && error != std::errc::filename_too_long &&
         !fs::is_directory(status);
}

std::string read_own_file(const Submission& submission, const fs::path& file, std::size_t limit) {
  const bool named_by_user = file == submission.file;
  if (!named_by_user && (fs::is_symlink(file) || !is_within(file, submission.folder))) {
    throw InputError(file, "a link, which is not followed");
  }
  return read_file(file, limit);
}

/// The files of the folder that `file` names in `#include "..."`, relative to the folder.
std::vector<std::string> own_includes(const SourceFile& file, const fs::path& folder) {
  std::vector<std::string> names;
  for (const Token& token : tokenize(file.text)) {
    if (token.kind != Token::Kind::directive) {
      continue;
    }
    const auto [directive, subject] = parse_directive(token.text);
    if (directive == "include" && subject.starts_with('"')) {
      const fs::path name =
          (fs::path(file.name).parent_path() / subject.substr(1, subject.size() - 2))
              .lexically_normal();
      if (name.is_relative() && !name.string().starts_with('.') && is_present(folder / name)) {
        names.push_back(name);
      }
    }
  }
  return names;
}

Handed read_source(const Submission& submission, const fs::path& file, Language language,
                   const Exercise& exercise, const Assignment& assignment) {
  const std::string bytes = read_own_file(submission, file, max_source_bytes);
  handed::Source source{
      language, {{exercise.file_name(language), decode_text(bytes)}}, sha256(bytes)};
  if (trim(source.files.front().text).empty()) {
    return handed::Empty{};
  }
  const auto has = [](const std::vector<SourceFile>& files, const std::string& name) {
    return std::ranges::find(files, name, &SourceFile::name) != files.end();
  };
  for (std::size_t next = 0; next < source.files.size(); ++next) {
    for (const auto& name : own_includes(source.files[next], submission.folder)) {
      // A student's copy of a given header may have been edited; the teacher's counts.
      if (!has(source.files, name) && !has(assignment.given, name)) {
        source.files.push_back(
            {name,
             decode_text(read_own_file(submission, submission.folder / name, max_source_bytes))});
      }
      if (source.files.size() > max_source_files) {
        throw InputError(file, fmt::format("includes more than {} files", max_source_files));
      }
    }
  }
  return source;
}

/// A file such as Ex1.cpp, ex1.cc or work/ex1.cpp where ex1.cpp was wanted, and that is no other
/// exercise's.
std::string similar_file(const fs::path& folder, const Exercise& exercise,
                         const Assignment& assignment) {
  for (const auto& entry : list_folder(folder)) {
    std::string name = entry.filename();
    if (fs::is_directory(fs::symlink_status(entry))) {
      if (is_present(entry / exercise.file_name())) {
        return name + "/" + exercise.file_name();
      }
      continue;
    }
    const std::string stem = name.substr(0, name.find_first_of(". ("));
    const Exercise* named = assignment.find_exercise(stem);
    if (!is_header(entry) && !stem.empty() &&
        (named ? named == &exercise : closest(stem, {exercise.name}).has_value())) {
      return name;
    }
  }
  return "";
}

}  // namespace

std::vector<Submission> find_submissions(const fs::path& folder,
                                         const std::vector<fs::path>& ours) {
  if (fs::is_regular_file(folder)) {
    throw InputError(folder, "not a folder; unpack it so that each student has a folder");
  }
  std::vector<Submission> submissions;
  for (const auto& entry : list_folder(folder)) {
    const std::string id = entry.filename();
    const bool is_ours = std::ranges::any_of(ours, [&](const fs::path& path) {
      std::error_code absent;
      return fs::equivalent(path, entry, absent);
    });
    if (std::error_code ignored;
        fs::is_directory(entry, ignored) && !is_ours && !id.starts_with('.') && id != "__MACOSX") {
      submissions.push_back({.id = id, .folder = entry});
    }
  }
  if (submissions.empty()) {
    throw InputError(folder, "no submissions: it should hold one folder for each student");
  }
  return submissions;
}

Submission submission_at(const fs::path& path, const Assignment& assignment) {
  if (!fs::exists(path)) {
    throw InputError(path, "no such file or folder");
  }
  if (fs::is_directory(path)) {
    return {.id = fs::canonical(path).filename(), .folder = path};
  }
  const Exercise* exercise = assignment.exercises.size() == 1
                                 ? &assignment.exercises.front()
                                 : assignment.find_exercise(path.stem());
  if (exercise == nullptr) {
    std::vector<std::string> names;
    for (const auto& each : assignment.exercises) {
      names.push_back(each.file_name());
    }
    throw InputError(path, "not one of this assignment's files: " + join(names, ", "));
  }
  return {.id = path.stem(),
          .folder = path.has_parent_path() ? path.parent_path() : ".",
          .file = path,
          .exercise = exercise->name};
}

bool is_vacant(const Submission& submission) {
  try {
    return std::ranges::all_of(list_folder(submission.folder), [](const fs::path& entry) {
      return entry.filename().string().starts_with('.');
    });
  } catch (const InputError&) {
    return false;  // Reading its files will say why.
  }
}

std::vector<Delivery> read_handed(const Submission& submission, const Exercise& exercise,
                                  const Assignment& assignment) {
  if (const auto kept = submission.kept.find(exercise.name); kept != submission.kept.end()) {
    return kept->second;
  }
  const auto undecided = [&](const std::string& cause) {
    return std::vector<Delivery>{
        {handed::Undecided{{"unreadable", {{"file", exercise.file_name()}, {"detail", cause}}}}}};
  };
  try {
    std::vector<Delivery> found;
    for (const Language language : exercise.languages()) {
      const fs::path file = submission.file.empty()
                                ? submission.folder / exercise.file_name(language)
                                : submission.file;
      if (file.extension() == extension_of(language) && is_present(file)) {
        found.push_back(
            {read_source(submission, file, language, exercise, assignment), file.filename()});
      }
    }
    if (!found.empty()) {
      return found;
    }
    const fs::path file =
        submission.file.empty() ? submission.folder / exercise.name : submission.file;
    if (!is_present(file)) {
      return {{handed::Absent{similar_file(submission.folder, exercise, assignment)}}};
    }
    if (file.has_extension()) {
      return {
          {read_source(submission, file, Language::cpp, exercise, assignment), file.filename()}};
    }
    std::string bytes = read_own_file(submission, file, max_executable_bytes);
    return {{bytes.empty() ? Handed(handed::Empty{}) : handed::Executable{std::move(bytes)},
             file.filename()}};
  } catch (const InputError& error) {
    return undecided(error.what());
  } catch (const fs::filesystem_error& error) {
    return undecided(error.path1().string() + ": " + error.code().message());
  }
}

}  // namespace grader
