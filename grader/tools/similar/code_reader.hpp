#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/inventory.hpp"
#include "grader/intake/limits.hpp"
#include "grader/util/message.hpp"

namespace grader::similar {

struct CodeFile : SourceFile {
  Language language;
  std::string exercise;  ///< Empty unless results say which exercise it answers.
};
using CodeFiles = std::vector<CodeFile>;

/// Whether a file is named as a source or a header, and is no backup.
bool is_code(const intake::File& file);

/// Every file in a folder or an archive, or the one file that `path` is. Throws InputError.
intake::Inventory inventory_at(const std::filesystem::path& path,
                               const std::vector<std::filesystem::path>& skipped);

/// Reads source files, and warns of each that it leaves out.
struct CodeReader {
  static constexpr std::size_t max_work_bytes = intake::megabyte;

  std::vector<Message>& warnings;

  void leave_out(const std::string& what, const std::string& cause) const;

  /// Adds a file, unless it is blank, too long or no text. `room` is what its owner may still add.
  void add(CodeFile file, const std::string& origin, CodeFiles& files, std::size_t& room) const;

  /// Reads the files that are code or, if there are none, those that may be typed answers.
  CodeFiles code_in(const std::vector<intake::File>& all) const;

  /// Adds the code at `path`. Throws InputError if there is none.
  void add_given(const std::filesystem::path& path, CodeFiles& given) const;

  /// Adds all the code that an assignment gives to students.
  void add_given(const Assignment& assignment, CodeFiles& given) const;
};

}  // namespace grader::similar
