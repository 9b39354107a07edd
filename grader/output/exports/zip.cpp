#include "grader/output/exports/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "grader/util/errors.hpp"

namespace grader::exports {
namespace {

/// libarchive marks names as UTF-8 only when that is the thread's encoding.
class Utf8Locale {
 public:
  Utf8Locale() : before_(::uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(before_); }

 private:
  static locale_t utf8() {
    static locale_t locale = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t before_;
};

la_ssize_t append(archive* /*zip*/, void* bytes, const void* data, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

ZipWriter::ZipWriter() : archive_(archive_write_new(), archive_write_free) {
  check(archive_write_set_format_zip(archive_.get()) == ARCHIVE_OK &&
        archive_write_set_bytes_per_block(archive_.get(), 0) == ARCHIVE_OK &&
        archive_write_open(archive_.get(), &bytes_, nullptr, append, nullptr) == ARCHIVE_OK);
}

void ZipWriter::add(const std::string& name, std::string_view content, bool is_program) {
  const Utf8Locale locale;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | (is_program ? 0755 : 0644));
  archive_entry_set_size(entry.get(), std::ssize(content));
  check(archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK &&
        archive_write_data(archive_.get(), content.data(), content.size()) == std::ssize(content));
}

std::string ZipWriter::finish() {
  check(archive_write_close(archive_.get()) == ARCHIVE_OK);
  return std::move(bytes_);
}

void ZipWriter::check(bool succeeded) const {
  if (!succeeded) {
    const char* cause = archive_error_string(archive_.get());
    throw Fault(std::string("cannot make the zip: ") + (cause ? cause : "unknown cause"));
  }
}

}  // namespace grader::exports
