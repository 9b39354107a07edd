#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace grader {

/// A value in a JSON file that people edit, with its position. If the value is not what was asked
/// for, an accessor throws an InputError with the file, the line and the cause.
class JsonView {
 public:
  /// Reads a file in any encoding that decode_text() understands. A repeated key is an error.
  /// Errors name `shown_as`, if given, in place of `file`.
  static JsonView load(const std::filesystem::path& file,
                       const std::filesystem::path& shown_as = {});

  /// Returns a copy whose error messages, and those of the values inside it, start with `subject`.
  JsonView about(std::string subject) const;

  /// Throws if the object has a key that is not in `keys`, and suggests the nearest one.
  void allow_keys(const std::vector<std::string>& keys) const;

  JsonView at(const std::string& key) const;
  std::optional<JsonView> find(const std::string& key) const;

  std::vector<JsonView> items() const;
  /// The items of the array at `key`, or none if the key is absent.
  std::vector<JsonView> items_of(const std::string& key) const;

  std::string text() const;
  std::string text_or_empty(const std::string& key) const;
  std::vector<std::string> texts_of(const std::string& key) const;
  bool flag(const std::string& key, bool otherwise = false) const;
  double number(double least, double most) const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  const nlohmann::json& raw() const { return *value_; }

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Document;
  JsonView child(const nlohmann::json& value, const std::string& step, std::string label) const;
  void require(bool holds, const std::string& expected) const;

  std::shared_ptr<const Document> document_;
  const nlohmann::json* value_ = nullptr;
  std::string pointer_;
  std::string label_ = "the file";
  std::string subject_;
};

/// `; did you mean "x"?` if `word` is near one of the candidates, and otherwise nothing.
std::string suggestion(const std::string& word, const std::vector<std::string>& candidates);

}  // namespace grader
