#include "grader/exports/destination.hpp"

#include <unistd.h>

#include <fstream>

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

}  // namespace

void save(const Export& made, const fs::path& file, const Options& options) {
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
  replace_file(file, made.bytes);
}

}  // namespace grader::exports
