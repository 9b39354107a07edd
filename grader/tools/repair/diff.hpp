#pragma once

#include <string>

namespace grader::repair {

struct EditedFile {
  std::string name;
  std::string bytes;   ///< As handed in. Empty if they are the same as `before`.
  std::string before;  ///< UTF-8, with LF line ends.
  std::string after;
};

/// A unified diff that `patch` applies to the file's bytes, whatever its line ends. The diff is
/// UTF-8, so it has less context where the file has other bytes. It applies only to the text, and
/// not to the bytes, of a file in UTF-16 and of a changed line that is not UTF-8.
std::string unified_diff(const EditedFile& file);

}  // namespace grader::repair
