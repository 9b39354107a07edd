#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// SHA-256 in hexadecimal. Students choose the hashed bytes, so a weaker hash would not do.
std::string sha256(std::string_view bytes);

/// Hashes a list of pieces. The boundaries count: {"ab", "c"} and {"a", "bc"} hash differently.
std::string sha256_of_all(const std::vector<std::string>& pieces);

/// One hash of the contents of several files, which may be large. Throws InputError.
std::string sha256_of_files(const std::vector<std::filesystem::path>& files);

}  // namespace grader
