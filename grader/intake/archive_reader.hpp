#pragma once

#include <clocale>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

struct archive;

namespace grader::intake {

/// Goes through a zip, tar, 7z or rar once, whatever the locale. Anything wrong with it is a
/// Refusal.
class ArchiveReader {
 public:
  struct Header {
    enum class Kind { file, folder, link, hard_link };
    Kind kind = Kind::file;
    std::string name;      ///< In composed UTF-8, with forward slashes. It may lead anywhere.
    std::string target;    ///< Of a link, in the same form.
    std::size_t size = 0;  ///< As claimed.
  };

  explicit ArchiveReader(const std::filesystem::path& file);

  std::optional<Header> next();

  /// The current entry's bytes. It stops soon after it has more than `max_bytes`.
  std::string read(std::size_t max_bytes);

  /// Whether an entry can be passed over without unpacking it.
  bool skips_freely() const;

 private:
  /// libarchive gives names in the thread's locale, and drops those that it cannot spell.
  class Utf8Locale {
   public:
    Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale();

   private:
    locale_t previous_;
  };

  [[noreturn]] void fail() const;

  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace grader::intake
