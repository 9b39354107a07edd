#include <unistd.h>

#include <fstream>

#include "grader/output/exports/export.hpp"
#include "grader/util/environment.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader::exports {
namespace {

bool is_earlier_export(const fs::path& file, const Export& made) {
  constexpr std::string_view empty_zip = "PK\x05\x06";
  std::string start(made.signature.size() + 1024, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return fs::is_empty(file) || start.starts_with(empty_zip) ||
         start.find(made.signature) != std::string::npos;
}

void require_writable(const fs::path& file) {
  const fs::path folder = fs::absolute(file).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error || ::access(folder.c_str(), W_OK | X_OK) != 0) {
    throw InputError(file, "cannot write here" + (error ? ": " + error.message() : ""));
  }
}

void require_replaceable(const fs::path& file, const Export& made, const Options& options) {
  std::error_code ignored;
  const bool exists = fs::exists(file, ignored);
  if (!file.has_filename() || (exists && !fs::is_regular_file(file, ignored))) {
    throw InputError(file, "-o needs the name of a file");
  }
  if (fs::equivalent(file, options.sheet, ignored)) {
    throw InputError(file, "this is the sheet that you downloaded; give -o another name");
  }
  if (exists && !options.overwrite && !is_earlier_export(file, made)) {
    throw InputError(file,
                     "exists, and is not an earlier export like this one; give -o another name, or "
                     "add --overwrite");
  }
  require_writable(file);
}

/// Appends, because all the commands of a GitHub Actions step share one summary file.
void add_to_step_summary(const std::string& text) {
  const fs::path file = step_summary();
  std::error_code absent;
  const bool follows_text = fs::exists(file, absent) && !fs::is_empty(file, absent);
  std::ofstream out(file, std::ios::binary | std::ios::app);
  if (!(out << (follows_text ? "\n" : "") << text << std::flush)) {
    throw Fault(file.string() + ": cannot write the step's summary");
  }
}

}  // namespace

fs::path step_summary() {
  return environment("GITHUB_STEP_SUMMARY");
}

void save(const Export& made, const fs::path& path, const Options& options) {
  if (!made.log.empty() && !path.empty() && path == step_summary()) {
    add_to_step_summary(made.bytes);
    return;
  }
  if (made.files.empty()) {
    require_replaceable(path, made, options);
    replace_file(path, made.bytes);
    return;
  }
  if (std::error_code ignored; !fs::is_directory(path, ignored) &&
                               (fs::exists(path, ignored) || path.extension() == ".json")) {
    throw InputError(path,
                     "this format has a file for each student; give -o a folder, or choose one "
                     "student with --student");
  }
  for (const auto& [name, bytes] : made.files) {
    require_replaceable(path / name, made, options);
  }
  for (const auto& [name, bytes] : made.files) {
    replace_file(path / name, bytes);
  }
}

}  // namespace grader::exports
