#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "leaks.hpp"
#include "state.hpp"

namespace __grader {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

const Json& json(const Node* node) {
  return *reinterpret_cast<const Json*>(node);
}

/// Returns a collection's items, skipping the tag of a tuple, set or dict.
const Json& items(const Node* node) {
  return json(node).is_object() ? json(node).front() : json(node);
}

void emit(Json value) {
  OpenRequest& call = current_call();
  if (call.open.empty()) {
    call.written = std::move(value);
  } else {
    call.open.back().items.push_back(std::move(value));
  }
}

Json tagged(const char* tag, Json value) {
  Json object;
  object[tag] = std::move(value);
  return object;
}

Size new_handle(const Erased& target) {
  current_call().involves_handles = true;
  handles().push_back(target);
  return handles().size() - 1;
}

bool is_utf8(const Json& text) {
  try {
    return !text.dump().empty();
  } catch (const Json::type_error&) {
    return false;
  }
}

std::ostringstream& stream() {
  static std::ostringstream shared;
  return shared;
}

/// Keeps a text alive for as long as the call's arguments.
Text held_text(std::string text) {
  auto* held = new std::string(std::move(text));
  destroy_later(held, [](void* object) { delete static_cast<std::string*>(object); });
  return {held->data(), held->size()};
}

}  // namespace

std::vector<Erased>& handles() {
  static std::vector<Erased> all;
  return all;
}

Json capture(const Erased& write) {
  write();
  return std::exchange(current_call().written, Json::value_t::discarded);
}

Size count_items(const Node* node) {
  return items(node).size();
}

const Node* item_at(const Node* node, Size index) {
  return reinterpret_cast<const Node*>(&items(node).at(index));
}

bool is_none(const Node* node) {
  return json(node).is_null();
}

bool read_bool(const Node* node) {
  return json(node).get<bool>();
}

unsigned long long read_integer(const Node* node) {
  const Json& number = json(node);
  return number.is_boolean() ? static_cast<unsigned long long>(read_bool(node))
                             : number.get<unsigned long long>();
}

double read_real(const Node* node) {
  const Json& number = json(node);
  if (number.is_object()) {
    return std::strtod(number.at("float").get_ref<const std::string&>().c_str(), nullptr);
  }
  return number.is_boolean() ? static_cast<double>(read_bool(node)) : number.get<double>();
}

Text read_text(const Node* node) {
  if (json(node).is_string()) {
    return held_text(json(node).get<std::string>());
  }
  const auto& hex = json(node).at("bytes").get_ref<const std::string&>();
  std::string bytes;
  for (Size i = 0; i + 1 < hex.size(); i += 2) {
    bytes += static_cast<char>(hex_digits.find(hex[i]) * 16 + hex_digits.find(hex[i + 1]));
  }
  return held_text(std::move(bytes));
}

char read_character(const Node* node) {
  const Text text = read_text(node);
  if (text.size != 1) {
    mismatch("a string that does not fit in a char");
  }
  return *text.data;
}

void throw_object(const Node* node) {
  current_call().involves_handles = true;
  handles().at(json(node).at("object").get<Size>())();
  std::abort();
}

Size read_iterator(const Node* node) {
  return json(node).at("input").get<Size>();
}

void mismatch(const char* cause) {
  throw WrongArgument{cause};
}

void write_none() {
  emit(nullptr);
}

void write_bool(bool value) {
  emit(value);
}

void write_signed(long long value) {
  emit(value);
}

void write_unsigned(unsigned long long value) {
  emit(value);
}

void uses_float() {
  current_call().reply["single"] = true;
}

void write_real(double value) {
  // Assume that a value which fits a float exactly came from one, unless it is round like 1000.25.
  int exponent = 0;
  const double leading_bits = std::ldexp(std::frexp(value, &exponent), 12);
  if (std::abs(value) < 1e38 && value == static_cast<double>(static_cast<float>(value)) &&
      value * 4 != std::trunc(value * 4) && leading_bits != std::trunc(leading_bits)) {
    uses_float();
  }
  const char* infinity = value > 0 ? "inf" : "-inf";
  emit(std::isfinite(value) ? Json(value) : tagged("float", std::isnan(value) ? "nan" : infinity));
}

void write_text(Text value) {
  if (hand_over != nullptr) {
    hand_over(value.data);
  }
  const std::string_view bytes(value.data, value.size);
  if (Json text = bytes; is_utf8(text)) {
    emit(std::move(text));
    return;
  }
  std::string hex;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    hex += {hex_digits[code / 16], hex_digits[code % 16]};
  }
  emit(tagged("bytes", hex));
}

void open_collection(ContainerKind kind) {
  current_call().open.push_back({kind, Json::array()});
}

void close_collection() {
  auto [kind, contents] = std::move(current_call().open.back());
  current_call().open.pop_back();
  if (kind == ContainerKind::unordered_dict) {
    // Sort the items as a std::map would, for tests that iterate over the keys.
    std::stable_sort(contents.begin(), contents.end());
  }
  if (kind == ContainerKind::list) {
    emit(std::move(contents));
  } else if (kind == ContainerKind::dict || kind == ContainerKind::unordered_dict) {
    for (Json& entry : contents) {
      entry = Json(std::move(entry.front()));  // A dict's pairs have no "tuple" tag.
    }
    emit(tagged("dict", std::move(contents)));
  } else {
    emit(tagged(kind == ContainerKind::set ? "set" : "tuple", std::move(contents)));
  }
}

void write_object(void* object, const char* class_name, Action throw_pointer) {
  static std::map<std::pair<void*, std::string_view>, Size> known;
  const auto [place, is_new] = known.try_emplace({object, class_name});
  if (is_new) {
    place->second = new_handle({object, throw_pointer});
  }
  Json handle = tagged("object", place->second);
  handle["class"] = class_name;
  emit(std::move(handle));
}

void write_iterator(void* cursor, Action advance) {
  emit(tagged("iterator", new_handle({cursor, advance})));
}

void* text_stream() {
  stream() = std::ostringstream();
  return static_cast<std::ostream*>(&stream());
}

Text streamed_text() {
  return held_text(stream().str());
}

}  // namespace __grader
