#pragma once

#include <memory>
#include <string>
#include <string_view>

struct archive;

namespace grader::exports {

/// Makes a zip in memory. The same files give the same bytes, whatever the time or locale.
class ZipWriter {
 public:
  ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  /// `name` is UTF-8. Throws Fault.
  void add(const std::string& name, std::string_view content, bool is_program = false);

  /// The whole zip. Nothing can be added after this.
  std::string finish();

 private:
  void check(bool succeeded) const;

  std::string bytes_;  // Outlives the archive, which writes its last bytes as it is freed.
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace grader::exports
