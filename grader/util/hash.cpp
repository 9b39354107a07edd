#include "grader/util/hash.hpp"

#include <openssl/evp.h>

#include <array>
#include <boost/algorithm/hex.hpp>
#include <fstream>
#include <memory>

#include "grader/util/errors.hpp"

namespace grader {
namespace {

class Sha256 {
 public:
  Sha256() { require(context_ ? EVP_DigestInit(context_.get(), algorithm()) : 0); }

  void add(std::string_view bytes) {
    require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
  }

  std::string finish() {
    std::array<unsigned char, 32> digest{};
    require(EVP_DigestFinal(context_.get(), digest.data(), nullptr));
    return boost::algorithm::hex_lower(std::string(digest.begin(), digest.end()));
  }

 private:
  /// Looks the algorithm up once. With EVP_sha256() each hash would repeat that slow lookup.
  static const EVP_MD* algorithm() {
    static const EVP_MD* const found = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    return found;
  }

  static void require(int status) {
    if (status != 1) {
      throw Fault("OpenSSL cannot compute SHA-256");
    }
  }

  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(),
                                                                   &EVP_MD_CTX_free};
};

}  // namespace

std::string sha256(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

std::string sha256_of_all(const std::vector<std::string>& pieces) {
  Sha256 hash;
  for (const auto& piece : pieces) {
    hash.add(sha256(piece));
  }
  return hash.finish();
}

std::string sha256_of_files(const std::vector<std::filesystem::path>& files) {
  Sha256 all;
  for (const auto& file : files) {
    Sha256 one;
    std::ifstream in(file, std::ios::binary);
    std::array<char, 1 << 16> chunk{};
    while (in.read(chunk.data(), chunk.size()).gcount() > 0) {
      one.add({chunk.data(), static_cast<std::size_t>(in.gcount())});
    }
    if (!in.eof()) {
      throw InputError(file, "cannot read");
    }
    all.add(one.finish());
  }
  return all.finish();
}

}  // namespace grader
