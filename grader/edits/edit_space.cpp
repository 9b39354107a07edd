#include "grader/edits/edit_space.hpp"

#include <algorithm>

namespace grader::repair {

std::vector<SourceFile> corrected(std::vector<SourceFile> files,
                                  std::vector<const Correction*> corrections) {
  std::ranges::sort(corrections, std::greater(), &Correction::offset);
  for (const Correction* each : corrections) {
    files.at(each->file).text.replace(each->offset, each->length, each->text);
  }
  return files;
}

}  // namespace grader::repair
