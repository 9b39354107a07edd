#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace grader {

/// Where a GCC and its binutils lie, as g++ itself tells. It may be the distribution's, or one
/// under another prefix with a C++ library and a sysroot of its own.
struct Installation {
  /// Of the first g++ on PATH. Throws Fault.
  static Installation find();

  /// What g++ prints for these arguments, outside the sandbox. Throws Fault if it refuses them.
  std::string ask(const std::vector<std::string>& arguments) const;

  /// One of its programs, such as `objcopy`. Empty if it has none.
  std::filesystem::path tool(const std::string& name) const;

  /// What g++ would give the linker with those flags, with `objects_placeholder` for the objects.
  /// We run the linker ourselves, since g++ would have it search folders that the sandbox closes.
  std::vector<std::string> link_arguments(const std::vector<std::string>& flags) const;
  static constexpr const char* objects_placeholder = "OBJECTS";

  std::filesystem::path driver;
  std::filesystem::path linker;  ///< gold where it has that, which is quicker.
  std::filesystem::path objcopy;
  std::string version;  ///< Such as "g++ (Debian 12.2.0-14) 12.2.0".

  /// All that its tools need to read.
  std::vector<std::filesystem::path> readable;

  // Where shared libraries are loaded from, besides the system's folders.
  std::vector<std::filesystem::path> tool_libraries;     ///< By its tools.
  std::vector<std::filesystem::path> runtime_libraries;  ///< By the programs that it builds.

  /// These change when any of its tools, headers or libraries does.
  std::vector<std::string> stamps;
};

}  // namespace grader
