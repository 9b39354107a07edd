#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "grader/output/pages/view.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// A file's name and a line of it, counted from 1.
using CodeLine = std::pair<std::string, std::size_t>;

/// What a page shows at one line of code.
struct LineNotes {
  bool is_blamed = false;            ///< A message points at it.
  std::vector<std::string> anchors;  ///< Those of the parts whose definitions start here.
  std::vector<std::string> comments;
};

using CodeNotes = std::map<CodeLine, LineNotes>;

/// For code.mustache: each file, highlighted. A file whose name shows no language, such as a
/// header, is read in the language of the file before it.
View::List code_view(const std::vector<SourceFile>& files, const CodeNotes& notes);

/// The line at which a part's code seems to start, or else the first line of the first file. It is
/// a guess from the tokens, good enough to scroll to. `files` must not be empty.
CodeLine start_of(const PartEvidence& part, const std::vector<SourceFile>& files);

/// Each of the teacher's comments beside its line, unless the code has changed since.
CodeNotes placed_comments(const StudentResult& student);

/// Marks the line that a message points at, if it points at one.
void blame(const Message& message, CodeNotes& notes);

}  // namespace grader::pages
