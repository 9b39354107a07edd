#include "grader/util/edit_script.hpp"

#include <algorithm>

namespace grader {

std::vector<LineEdit> edit_script(std::span<const std::string_view> from,
                                  std::span<const std::string_view> to) {
  // common[i][j] is the length of the longest common subsequence of from[i...] and to[j...].
  std::vector common(from.size() + 1, std::vector<int>(to.size() + 1));
  for (std::size_t i = from.size(); i-- > 0;) {
    for (std::size_t j = to.size(); j-- > 0;) {
      common[i][j] = from[i] == to[j] ? common[i + 1][j + 1] + 1
                                      : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  std::vector<LineEdit> edits;
  for (std::size_t i = 0, j = 0; i < from.size() || j < to.size();) {
    if (i < from.size() && j < to.size() && from[i] == to[j]) {
      edits.push_back({LineEdit::Kind::kept, from[i++]});
      ++j;
    } else if (i < from.size() && common[i + 1][j] == common[i][j]) {
      edits.push_back({LineEdit::Kind::removed, from[i++]});
    } else {
      edits.push_back({LineEdit::Kind::added, to[j++]});
    }
  }
  return edits;
}

}  // namespace grader
