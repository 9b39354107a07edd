#include "grader/checks/doctest/transcript.hpp"

namespace grader::python {

steps::Transcript transcript_of(std::string_view printed,
                                const std::vector<reply::WrittenText>& pieces, bool is_yes_no) {
  using Origin = steps::Piece::Origin;
  // Search from the end, since a value is shown after whatever the call that returned it printed.
  std::vector<std::size_t> starts(pieces.size());
  std::size_t end = pieces.empty() ? std::string_view::npos : printed.size();
  for (std::size_t i = pieces.size(); i-- > 0 && end != std::string_view::npos;) {
    end = starts[i] = printed.substr(0, end).rfind(pieces[i].text);
  }
  steps::Transcript transcript;
  if (end == std::string_view::npos) {
    transcript.add_spelled(Origin::print, std::string(printed), false);
    return transcript;
  }
  std::size_t done = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const auto& [text, is_result, is_data] = pieces[i];
    transcript.append(printed.substr(done, starts[i] - done));
    done = starts[i] + text.size();
    if (is_yes_no && is_result && (text == "0" || text == "1")) {
      transcript.add_spelled(Origin::prompt, text == "1" ? "True" : "False", true);
    } else {
      transcript.add_spelled(is_result ? Origin::prompt : Origin::print, text, is_data);
    }
  }
  transcript.append(printed.substr(done));
  return transcript;
}

}  // namespace grader::python
