#pragma once

#include <clocale>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

struct archive;

namespace grader::intake {

/// Reads a zip, tar, 7z or rar archive in one pass, with the same result in any locale. Throws
/// Refusal for anything wrong with the archive.
class ArchiveReader {
 public:
  struct Header {
    enum class Kind { file, folder, link, hard_link };
    Kind kind = Kind::file;
    std::string name;      ///< Composed UTF-8 with forward slashes. May point outside the archive.
    std::string target;    ///< A link's target, in the same form as `name`.
    std::size_t size = 0;  ///< The size that the archive claims, which may be false.
  };

  explicit ArchiveReader(const std::filesystem::path& file);

  std::optional<Header> next();

  /// Returns the current entry's bytes. Stops reading soon after passing `max_bytes`.
  std::string read(std::size_t max_bytes);

  /// Whether an entry can be passed over without unpacking it.
  bool skips_freely() const;

 private:
  [[noreturn]] void fail() const;

  /// The thread's own locale, which is put back on destruction. Until then the thread has a UTF-8
  /// locale, since libarchive drops names that the locale cannot encode.
  std::unique_ptr<std::remove_pointer_t<locale_t>, locale_t (*)(locale_t)> previous_locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace grader::intake
