#include "grader/intake/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "grader/intake/file.hpp"
#include "grader/intake/names.hpp"
#include "grader/util/decoding.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16;
constexpr const char* encrypted = "the archive is protected by a password";

locale_t utf8_locale() {
  static const locale_t locale = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return locale;
}

std::string path_from(const char* bytes) {
  std::string path = composed(decode_name(bytes ? bytes : ""));
  std::ranges::replace(path, '\\', '/');
  return path;
}

}  // namespace

ArchiveReader::ArchiveReader(const std::filesystem::path& file)
    : previous_locale_(::uselocale(utf8_locale()), ::uselocale),
      archive_(archive_read_new(), archive_read_free) {
  // Check first: libarchive would block on a pipe, and would put the path in its error message.
  if (::access(file.c_str(), R_OK) != 0) {
    throw Refusal("cannot read: " + std::generic_category().message(errno));
  }
  if (!std::filesystem::is_regular_file(file)) {
    throw Refusal("not a regular file");
  }
  // The seekable zip reader needs the directory at the end of the file, so it rejects a cut zip.
  for (const auto support : {archive_read_support_format_zip_seekable,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(archive_.get());
  }
  if (archive_read_open_filename(archive_.get(), file.c_str(), block_bytes) != ARCHIVE_OK) {
    throw Refusal("not a zip, tar, 7z or rar archive, or one that is empty or cut short");
  }
}

std::optional<ArchiveReader::Header> ArchiveReader::next() {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF) {
    return std::nullopt;
  }
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
    fail();
  }
  if (archive_entry_is_encrypted(entry) != 0) {
    throw Refusal(encrypted);
  }
  Header header{
      .name = path_from(archive_entry_pathname(entry)),
      .size = static_cast<std::size_t>(std::max<la_int64_t>(archive_entry_size(entry), 0))};
  if (header.name.empty()) {
    throw Refusal("the archive is damaged (a file's name cannot be read)");
  }
  if (const char* target = archive_entry_hardlink(entry)) {
    header.kind = Header::Kind::hard_link;
    header.target = path_from(target);
  } else if (archive_entry_filetype(entry) == AE_IFLNK) {
    header.kind = Header::Kind::link;
    header.target = path_from(archive_entry_symlink(entry));
  } else if (archive_entry_filetype(entry) == AE_IFDIR || header.name.ends_with('/')) {
    header.kind = Header::Kind::folder;
  }
  return header;
}

std::string ArchiveReader::read(std::size_t max_bytes) {
  std::string bytes;
  std::array<char, block_bytes> block{};
  while (bytes.size() <= max_bytes) {
    const auto count = archive_read_data(archive_.get(), block.data(), block.size());
    if (count < 0) {
      fail();
    }
    if (count == 0) {
      break;
    }
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

bool ArchiveReader::skips_freely() const {
  return (archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

void ArchiveReader::fail() const {
  if (archive_read_has_encrypted_entries(archive_.get()) > 0) {
    throw Refusal(encrypted);
  }
  const char* detail = archive_error_string(archive_.get());
  throw Refusal("the archive is damaged, or packed in a way that cannot be read (" +
                decode_name(std::string(trim(detail ? detail : "no detail"))) + ")");
}

}  // namespace grader::intake
