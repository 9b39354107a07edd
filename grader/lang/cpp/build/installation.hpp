#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace grader {

/// The locations of a GCC and its binutils, as g++ reports them. The GCC may be the distribution's,
/// or one under another prefix with its own C++ library and sysroot.
struct Installation {
  /// Describes the first g++ on PATH. Throws Fault.
  static Installation find();

  /// What g++ prints for these arguments, outside the sandbox. Throws Fault if it refuses them.
  std::string ask(const std::vector<std::string>& arguments) const;

  /// The path of one of the installation's programs, such as `objcopy`. Empty if it is missing.
  std::filesystem::path tool(const std::string& name) const;

  /// What g++ would give the linker with those flags, with `objects_placeholder` for the objects.
  /// The grader runs the linker itself, since g++ would make it search folders outside the sandbox.
  std::vector<std::string> link_arguments(const std::vector<std::string>& flags) const;
  static constexpr const char* objects_placeholder = "OBJECTS";

  std::filesystem::path driver;
  std::filesystem::path linker;  ///< gold if it is installed, since it is quicker.
  std::filesystem::path objcopy;
  std::string version;  ///< Such as "g++ (Debian 12.2.0-14) 12.2.0".

  /// Every path that the tools need to read.
  std::vector<std::filesystem::path> readable;

  // Where shared libraries are loaded from, besides the system's folders.
  std::vector<std::filesystem::path> tool_libraries;     ///< For the tools.
  std::vector<std::filesystem::path> runtime_libraries;  ///< For the programs that g++ builds.

  /// These change whenever one of the tools, headers or libraries changes.
  std::vector<std::string> stamps;
};

}  // namespace grader
