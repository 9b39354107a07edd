#include "grader/cache/eviction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::uintmax_t default_size = std::uintmax_t{5} << 30;
constexpr auto abandoned_after = std::chrono::weeks(1);

bool is_key(std::string_view name) {
  const auto words = split(name, '-');
  return words.size() > 1 && std::ranges::any_of(words, [](std::string_view word) {
           return word.size() == 64 &&
                  word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
         });
}

struct Stored {
  fs::file_time_type used;
  fs::path folder;
  std::uintmax_t bytes;
};

}  // namespace

std::uintmax_t cache_size(std::string_view setting) {
  const std::string_view text = trim(setting);
  if (text.empty()) {
    return default_size;
  }
  double number = -1;
  const char* const end = text.data() + text.size();
  std::string unit(
      trim({std::from_chars(text.data(), end, number, std::chars_format::fixed).ptr, end}));
  std::ranges::transform(unit, unit.begin(), [](unsigned char each) { return std::toupper(each); });
  double bytes = number;
  for (const std::string letter : {"K", "M", "G", "T"}) {
    bytes *= 1024;
    const bool is_it = unit == letter || unit == letter + "B" || unit == letter + "IB";
    if ((is_it || text == "0") && bytes >= 0 && bytes < std::ldexp(1, 62)) {
      return static_cast<std::uintmax_t>(bytes);
    }
  }
  throw InputError(fmt::format("GRADER_CACHE_SIZE: \"{}\" is not a size, such as 500M or 10G",
                               printable_line(text)));
}

std::uintmax_t bytes_in(const fs::path& folder) {
  constexpr std::uintmax_t block = 4096;
  std::uintmax_t total = block;
  std::error_code error;
  for (fs::recursive_directory_iterator file(folder, error), end; file != end;
       file.increment(error)) {
    const std::uintmax_t size = file->file_size(error);
    total += error ? 0 : (size + block - 1) / block * block;
  }
  return total;
}

void evict(const fs::path& cache, std::uintmax_t max_bytes, const fs::path& bin) {
  const auto discard = [&](const fs::path& folder) {
    const TempDir discarded(bin);
    std::error_code ignored;  // Another grader removed it first, or another user owns it.
    fs::rename(folder, discarded / "entry", ignored);
  };
  std::vector<Stored> entries;
  std::uintmax_t total = 0;
  for (const fs::path& folder : list_folder(cache)) {
    std::error_code vanished;
    const auto used = fs::last_write_time(folder, vanished);
    const std::string name = folder.filename();
    if (vanished || folder == bin || !fs::is_directory(fs::symlink_status(folder, vanished))) {
      continue;
    }
    if (is_key(name)) {
      total += entries.emplace_back(Stored{used, folder, bytes_in(folder)}).bytes;
    } else if (name.starts_with(in_use_prefix) &&
               fs::file_time_type::clock::now() - used > abandoned_after) {
      discard(folder);
    }
  }
  std::ranges::sort(entries, {}, &Stored::used);
  for (auto oldest = entries.begin(); total > max_bytes; total -= oldest++->bytes) {
    discard(oldest->folder);
  }
}

}  // namespace grader
