#include "grader/assignment/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/steps/value_json.hpp"

namespace grader {

void require_known_format(const JsonView& file) {
  const JsonView format = file.at("format");
  if (const auto number = format.integer(1, 1'000'000); number != 1) {
    format.fail(fmt::format("format {} needs a newer grader; this one reads format 1", number));
  }
}

Decimal read_decimal(const JsonView& number, double least, double most) {
  const double value = number.number(least, most);
  const Decimal decimal{std::llround(value * Decimal::scale)};
  if (static_cast<double>(decimal.millionths) / Decimal::scale != value) {
    number.fail(fmt::format("{} has more than six decimals", value));
  }
  return decimal;
}

steps::Value read_value(const JsonView& field) {
  try {
    return steps::from_json(field.raw());
  } catch (const std::exception& error) {
    field.fail(error.what());
  }
}

std::vector<std::string> read_flags(const JsonView& field) {
  std::vector<std::string> flags;
  for (const auto& flag : field.items()) {
    if (!flags.emplace_back(flag.text()).starts_with('-')) {
      flag.fail(R"(each flag is one string that starts with a dash, such as "-DLOCAL")");
    }
  }
  return flags;
}

fs::path read_path(const JsonView& field, const AssignmentFiles& files) {
  const fs::path name = fs::path(field.text()).lexically_normal();
  if (name.empty() || name.is_absolute() || *name.begin() == ".." || name == ".") {
    field.fail(fmt::format("\"{}\" is not a path inside the assignment's folder", field.text()));
  }
  if (!fs::exists(files.locate(name))) {
    field.fail(fmt::format("{} does not exist", (files.folder / name).string()));
  }
  return fs::absolute(files.locate(name));
}

fs::path read_file_path(const JsonView& field, const AssignmentFiles& files) {
  fs::path path = read_path(field, files);
  if (!fs::is_regular_file(path)) {
    field.fail(fmt::format("{} is not a file", (files.folder / field.text()).string()));
  }
  return path;
}

std::vector<GivenFile> files_at(const fs::path& path) {
  if (!fs::is_directory(path)) {
    return {{path.filename(), path}};
  }
  std::vector<GivenFile> found;
  for (const auto& entry : list_folder(path)) {
    if (entry.filename().string().starts_with('.')) {
      continue;
    }
    if (fs::is_regular_file(entry)) {
      found.push_back({entry.filename(), entry});
    } else if (fs::is_directory(fs::symlink_status(entry))) {
      for (const auto& [name, inner] : files_at(entry)) {
        found.push_back({entry.filename() / name, inner});
      }
    }
  }
  return found;
}

std::vector<fs::path> paths_of(const std::vector<GivenFile>& files) {
  std::vector<fs::path> paths(files.size());
  std::ranges::transform(files, paths.begin(), &GivenFile::path);
  return paths;
}

std::chrono::microseconds read_cpu_limit(const JsonView& seconds) {
  return std::chrono::microseconds(std::llround(seconds.number(0.05, 600) * 1e6));
}

RunLimits read_limits(const JsonView& field, RunLimits limits) {
  field.allow_keys({"cpu_seconds", "memory_mb", "output_kb", "disk_mb"});
  if (const auto cpu = field.find("cpu_seconds")) {
    limits.cpu = read_cpu_limit(*cpu);
  }
  const auto read_size = [&](const std::string& key, int least, int most, std::size_t& size) {
    if (const auto found = field.find(key)) {
      size = static_cast<std::size_t>(found->integer(least, most));
    }
  };
  read_size("memory_mb", 64, 65'536, limits.memory_mb);
  read_size("output_kb", 1, 65'536, limits.output_kb);
  read_size("disk_mb", 1, 65'536, limits.disk_mb);
  return limits;
}

}  // namespace grader
