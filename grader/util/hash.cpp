#include "grader/util/hash.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <array>

#include "grader/util/errors.hpp"

namespace grader {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, 32> digest{};
  if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1) {
    throw Fault("OpenSSL cannot compute SHA-256");
  }
  std::string text;
  for (const auto byte : digest) {
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

std::string sha256_of_all(const std::vector<std::string>& pieces) {
  std::string digests;
  for (const auto& piece : pieces) {
    digests += sha256(piece);
  }
  return sha256(digests);
}

}  // namespace grader
