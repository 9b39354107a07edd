#include "grader/lang/cpp/build/traced_headers.hpp"

#include <algorithm>

#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// Text that any definition of the function must contain. An operator's sign may be spaced freely.
std::string spelling_of(const std::string& function) {
  const std::string name = function.substr(function.rfind(':') + 1);
  return name.starts_with("operator") ? "operator" : name;
}

}  // namespace

std::vector<std::string> trace_only(const std::set<std::string>& functions,
                                    const std::vector<fs::path>& folders) {
  std::set<std::string> spared;
  for (const fs::path& folder : folders) {
    std::error_code absent;
    if (!fs::exists(folder / "bits/stl_vector.h", absent)) {
      continue;
    }
    for (const auto& header : fs::directory_iterator(folder / "bits")) {
      if (!header.is_regular_file()) {
        continue;
      }
      const std::string text = read_file(header.path());
      if (std::ranges::none_of(functions, [&](const std::string& function) {
            return text.find(spelling_of(function)) != std::string::npos;
          })) {
        // GCC may spell the folder in another way, with links or `..` in it.
        spared.insert("/" + (folder.filename() / "bits" / header.path().filename()).string());
      }
    }
  }
  if (spared.empty()) {
    return {};
  }
  return {"-finstrument-functions-exclude-file-list=" + join({spared.begin(), spared.end()}, ",")};
}

}  // namespace grader
