#include "grader/checks/io/file_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "grader/util/errors.hpp"

namespace grader::programs {

FileReader::FileReader(const std::filesystem::path& file, std::uint64_t start)
    : file_(file), descriptor_(::open(file.c_str(), O_RDONLY | O_CLOEXEC)), offset_(start) {
  if (!descriptor_) {
    fail();
  }
  block_.resize(std::size_t{1} << 16);
}

std::string FileReader::take(std::size_t count) {
  std::string taken;
  while (taken.size() < count && !at_end()) {
    const std::string_view piece = peek().substr(0, count - taken.size());
    taken += piece;
    skip(piece.size());
  }
  return taken;
}

void FileReader::refill() {
  const ssize_t size =
      ::pread(descriptor_.get(), block_.data(), block_.size(), static_cast<off_t>(offset_));
  if (size < 0) {
    fail();
  }
  rest_ = {block_.data(), static_cast<std::size_t>(size)};
}

void FileReader::fail() const {
  const char* cause = ::strerrordesc_np(errno);
  throw Fault(file_.string() + ": cannot read: " + cause);
}

}  // namespace grader::programs
