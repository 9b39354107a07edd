#include "grader/util/json_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

struct JsonView::Document {  // NOLINT(bugprone-exception-escape): json's noexcept default
                             // constructor
  fs::path file;
  nlohmann::json root;
  std::map<std::string, int> lines;  ///< By the path of keys and indices from the root.
};

namespace {

constexpr int max_depth = 200;

/// Follows the parser through a text, noting the line on which each value starts.
class LineRecorder {
 public:
  LineRecorder(const fs::path& file, const std::string& text, std::map<std::string, int>& lines)
      : file_(file), text_(text), stream_(text), lines_(lines) {}

  nlohmann::json parse() {
    try {
      return nlohmann::json::parse(stream_, [this](int depth, nlohmann::json::parse_event_t event,
                                                   const nlohmann::json& value) {
        record(depth, event, value);
        return true;
      });
    } catch (const nlohmann::json::exception& error) {
      // The library's message opens with its own error number and position.
      const std::string_view what = error.what();
      const auto cause = what.substr(std::min(what.find(" - ") + 3, what.size()));
      throw InputError(file_, line(), "not valid JSON: " + abbreviate(cause, 200));
    }
  }

 private:
  struct Container {
    std::string pointer;
    bool is_array;
    int items = 0;
    std::string key;
  };

  /// Returns the last token's line. Skips the last byte read, which may lie past a number.
  int line() {
    const auto read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    for (; counted_ + 1 < static_cast<std::size_t>(read); ++counted_) {
      line_ += text_[counted_] == '\n' ? 1 : 0;
    }
    return line_;
  }

  void record(int depth, nlohmann::json::parse_event_t event, const nlohmann::json& value) {
    using Event = nlohmann::json::parse_event_t;
    if (event == Event::object_end || event == Event::array_end) {
      open_.pop_back();
      return;
    }
    if (event == Event::key) {
      open_.back().key = value.get<std::string>();
      if (!lines_.emplace(open_.back().pointer + "\n" + open_.back().key, line()).second) {
        throw InputError(file_, line(), fmt::format("the key {} is repeated", value.dump()));
      }
      return;
    }
    if (depth > max_depth) {
      throw InputError(file_, line(), fmt::format("nested more than {} deep", max_depth));
    }
    std::string pointer;
    if (!open_.empty()) {
      Container& parent = open_.back();
      pointer =
          parent.pointer + "\n" + (parent.is_array ? std::to_string(parent.items++) : parent.key);
    }
    lines_.emplace(pointer, line());
    if (event == Event::object_start || event == Event::array_start) {
      open_.push_back({pointer, event == Event::array_start});
    }
  }

  const fs::path& file_;
  const std::string& text_;
  std::istringstream stream_;
  std::map<std::string, int>& lines_;
  std::vector<Container> open_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

}  // namespace

JsonView JsonView::load(const fs::path& file, const fs::path& shown_as) {
  auto document = std::make_shared<Document>();
  document->file = shown_as.empty() ? file : shown_as;
  const std::string text = decode_text(read_file(file));
  document->root = LineRecorder(document->file, text, document->lines).parse();
  JsonView view;
  view.value_ = &document->root;
  view.document_ = std::move(document);
  return view;
}

JsonView JsonView::about(std::string subject) const {
  JsonView view = *this;
  view.subject_ = std::move(subject) + ": ";
  return view;
}

JsonView JsonView::child(const nlohmann::json& value, const std::string& step,
                         std::string label) const {
  JsonView view = *this;
  view.value_ = &value;
  view.pointer_ += "\n" + step;
  view.label_ = std::move(label);
  return view;
}

void JsonView::fail(const std::string& cause) const {
  throw InputError(document_->file, document_->lines.at(pointer_), subject_ + cause);
}

void JsonView::require(bool holds, const std::string& expected) const {
  if (!holds) {
    fail(fmt::format("{} must be {}, not {}", label_, expected, abbreviate(value_->dump(), 40)));
  }
}

void JsonView::allow_keys(const std::vector<std::string>& keys) const {
  require(value_->is_object(), "an object");
  for (const auto& [key, value] : value_->items()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      at(key).fail(fmt::format("unknown key \"{}\"{}", key, suggestion(key, keys)));
    }
  }
}

std::optional<JsonView> JsonView::find(const std::string& key) const {
  require(value_->is_object(), "an object");
  const auto found = value_->find(key);
  if (found == value_->end()) {
    return std::nullopt;
  }
  return child(*found, key, fmt::format("\"{}\"", key));
}

JsonView JsonView::at(const std::string& key) const {
  if (auto found = find(key)) {
    return *std::move(found);
  }
  fail(fmt::format("the key \"{}\" is missing", key));
}

std::vector<JsonView> JsonView::items() const {
  require(value_->is_array(), "an array");
  std::vector<JsonView> views;
  for (const nlohmann::json& item : *value_) {
    views.push_back(child(item, std::to_string(views.size()), "each item of " + label_));
  }
  return views;
}

std::vector<JsonView> JsonView::items_of(const std::string& key) const {
  const auto found = find(key);
  return found ? found->items() : std::vector<JsonView>{};
}

std::string JsonView::text() const {
  require(value_->is_string(), "a string");
  return value_->get<std::string>();
}

std::string JsonView::text_or_empty(const std::string& key) const {
  const auto found = find(key);
  return found ? found->text() : "";
}

std::vector<std::string> JsonView::texts_of(const std::string& key) const {
  std::vector<std::string> texts;
  for (const auto& item : items_of(key)) {
    texts.push_back(item.text());
  }
  return texts;
}

bool JsonView::flag(const std::string& key, bool otherwise) const {
  const auto found = find(key);
  if (!found) {
    return otherwise;
  }
  found->require(found->value_->is_boolean(), "true or false");
  return found->value_->get<bool>();
}

double JsonView::number(double least, double most) const {
  require(value_->is_number() && *value_ >= least && *value_ <= most,
          fmt::format("a number from {} to {}", least, most));
  return value_->get<double>();
}

std::int64_t JsonView::integer(std::int64_t least, std::int64_t most) const {
  require(value_->is_number_integer() && *value_ >= least && *value_ <= most,
          fmt::format("a whole number from {} to {}", least, most));
  return value_->get<std::int64_t>();
}

std::string suggestion(const std::string& word, const std::vector<std::string>& candidates) {
  const auto meant = closest(word, candidates);
  return meant ? fmt::format("; did you mean \"{}\"?", *meant) : "";
}

}  // namespace grader
