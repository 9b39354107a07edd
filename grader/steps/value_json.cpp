#include "grader/steps/value_json.hpp"

#include <fmt/format.h>

#include <boost/algorithm/hex.hpp>
#include <cmath>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/decimal.hpp"
#include "grader/util/overloaded.hpp"
#include "grader/util/unicode.hpp"

namespace grader::steps {
namespace {

using Json = nlohmann::json;

constexpr int max_depth = 100;

Json tagged(const char* tag, Json content) {
  Json json;
  json[tag] = std::move(content);
  return json;
}

Json encode_int(Int number) {
  if (number < std::numeric_limits<std::int64_t>::min() ||
      number > std::numeric_limits<std::uint64_t>::max()) {
    throw Raised("OverflowError", "int too large to convert to 64 bits");
  }
  return number < 0 ? Json(static_cast<std::int64_t>(number))
                    : Json(static_cast<std::uint64_t>(number));
}

Json encode_text(const std::string& bytes) {
  spend_on_bytes(bytes.size());
  return is_utf8(bytes) ? Json(bytes) : tagged("bytes", boost::algorithm::hex_lower(bytes));
}

Json encode_items(const Value& container, const EncodeHook& hook) {
  Json array = Json::array();
  const IteratorPtr items = iterate(container);
  while (const auto item = items->next()) {
    spend(8);  // Cheaper than spend_on_items(), since this memory is freed after the call.
    array.push_back(to_json(*item, hook));
  }
  return array;
}

Json encode_entries(const Entries& entries, const EncodeHook& hook) {
  Json array = Json::array();
  for (const auto& [key, value] : entries) {
    spend_on_items(1);
    array.push_back(Json::array({to_json(key, hook), to_json(value, hook)}));
  }
  return array;
}

Value decode_value(const Json& json, const DecodeHook& hook, int depth);

Values decode_items(const Json& array, const DecodeHook& hook, int depth) {
  if (!array.is_array()) {
    throw MalformedValue("a tuple, set or dict needs an array of items");
  }
  Values values;
  values.reserve(array.size());
  for (const Json& item : array) {
    values.push_back(decode_value(item, hook, depth + 1));
  }
  return values;
}

/// Rejects a repeated key. Dropping it could make a wrong answer, such as a multiset, pass.
template <class Insert>
void add_key(const Insert& insert) {
  try {
    if (!insert()) {
      throw MalformedValue("a set or dict has the same key twice");
    }
  } catch (const Raised& unhashable) {
    throw MalformedValue("a set or dict has a key of " + unhashable.message);
  }
}

Value decode_set(const Values& items) {
  Value set = make_set();
  for (const Value& item : items) {
    add_key([&] { return set.as<Set>()->insert(item); });
  }
  return set;
}

Value decode_dict(const Values& entries) {
  Value dict = make_dict();
  for (const Value& entry : entries) {
    if (!entry.is<List>() || entry.as<List>()->size() != 2) {
      throw MalformedValue("a dict's entry must be [key, value]");
    }
    const Values& pair = *entry.as<List>();
    add_key([&] { return dict.as<Dict>()->set(pair[0], pair[1]); });
  }
  return dict;
}

Value decode_float(const Json& name) {
  if (name != "nan" && name != "inf" && name != "-inf") {
    throw MalformedValue(R"("float" must be "nan", "inf" or "-inf")");
  }
  return *read_float(name.get<std::string>());
}

Value decode_bytes(const Json& json) {
  const auto* const hex = json.get_ptr<const std::string*>();
  if (!hex || hex->size() % 2 != 0 ||
      hex->find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    throw MalformedValue(R"("bytes" must be pairs of hexadecimal digits)");
  }
  return boost::algorithm::unhex(*hex);
}

Value decode_tagged(const Json& json, const DecodeHook& hook, int depth) {
  const std::string tag = json.is_object() && !json.empty() ? json.begin().key() : "";
  if (json.size() == 1) {
    const Json& content = json.front();
    if (tag == "tuple") {
      return make_tuple(decode_items(content, hook, depth));
    }
    if (tag == "set") {
      return decode_set(decode_items(content, hook, depth));
    }
    if (tag == "dict") {
      return decode_dict(decode_items(content, hook, depth));
    }
    if (tag == "float") {
      return decode_float(content);
    }
    if (tag == "bytes") {
      return decode_bytes(content);
    }
  }
  if (auto other = hook ? hook(json) : std::nullopt) {
    return *other;
  }
  throw MalformedValue(fmt::format("no value is spelled as an object with the key \"{}\"{}",
                                   printable_line(abbreviate(tag, 40)),
                                   json.size() > 1 ? " and others" : ""));
}

Value decode_value(const Json& json, const DecodeHook& hook, int depth) {
  if (depth > max_depth) {
    throw MalformedValue(fmt::format("a value is nested more than {} deep", max_depth));
  }
  switch (json.type()) {
    case Json::value_t::null:
      return None{};
    case Json::value_t::boolean:
      return json.get<bool>();
    case Json::value_t::number_integer:
      return json.get<std::int64_t>();
    case Json::value_t::number_unsigned:
      return json.get<std::uint64_t>();
    case Json::value_t::number_float:
      return json.get<double>();
    case Json::value_t::string:
      return json.get<std::string>();
    case Json::value_t::array:
      return make_list(decode_items(json, hook, depth));
    default:
      return decode_tagged(json, hook, depth);
  }
}

}  // namespace

Json to_json(const Value& value, const EncodeHook& hook) {
  const Frame frame;
  return std::visit(
      Overloaded{
          [](None) { return Json(); },
          [](bool flag) { return Json(flag); },
          [](Int number) { return encode_int(number); },
          [](double number) {
            return std::isfinite(number) ? Json(number) : tagged("float", spell_float(number));
          },
          [](const Str& text) { return encode_text(text.bytes()); },
          [&](const List&) { return encode_items(value, hook); },
          [&](const Range&) { return encode_items(value, hook); },
          [&](const DictView&) { return encode_items(value, hook); },
          [&](const Tuple&) { return tagged("tuple", encode_items(value, hook)); },
          [&](const Set&) { return tagged("set", encode_items(value, hook)); },
          [&](const Dict& dict) { return tagged("dict", encode_entries(*dict, hook)); },
          [&](const auto& /*not_plain*/) {
            if (!hook) {
              throw Raised("TypeError", "a '" + type_name(value) + "' is not plain data");
            }
            return hook(value);
          },
      },
      value.data());
}

Value from_json(const Json& json, const DecodeHook& hook) {
  return decode_value(json, hook, 0);
}

}  // namespace grader::steps
