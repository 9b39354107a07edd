#include "grader/store/stored.hpp"

#include <boost/algorithm/hex.hpp>
#include <nlohmann/json.hpp>

#include "grader/store/stored_fields.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using Json = nlohmann::json;

constexpr int newest_format = 2;

/// Format 2 makes an older grader refuse a ledger whose marks it would get wrong.
int format_of(const Ledger& ledger) {
  return ledger.journal_serial || ledger.late_rates || !ledger.decisions.empty() ? 2 : 1;
}

int format_of(const auto& /*other*/) {
  return 1;
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Converts a stored type to JSON, leaving out empty fields.
struct Writer {
  Json object = Json::object();

  Writer& operator()(const char* key, const auto& field) {
    if (Json json = of(field); !json.is_null()) {
      object[key] = std::move(json);
    }
    return *this;
  }

  static Json of(const Fraction& fraction) { return fraction.text(); }
  static Json of(Language language) { return language.number; }

  /// Bytes that are not UTF-8, as in an executable or some file names, are stored in hex.
  static Json of(const std::string& text) {
    if (text.empty()) {
      return {};
    }
    return is_utf8(text) ? Json(text) : Json{{"hex", boost::algorithm::hex(text)}};
  }

  static Json of(const SubmittedContent& content) {
    return Json::array(
        {content.index(), std::visit([](const auto& it) { return of(it); }, content)});
  }

  template <class T>
  static Json of(const std::optional<T>& maybe) {
    return maybe ? of(*maybe) : Json();
  }

  template <class T>
  static Json of(const std::vector<T>& items) {
    Json json;
    for (const T& item : items) {
      json.push_back(of(item));
    }
    return json;
  }

  static Json of(const Decisions& decisions) {
    return of(std::vector(decisions.begin(), decisions.end()));
  }

  template <class T>
  static Json of(const std::map<std::string, T>& items) {
    Json json;
    for (const auto& [key, item] : items) {
      json[key] = of(item);
    }
    return json;
  }

  template <class T>
  static Json of(const T& value) {
    if constexpr (Scalar<T>) {
      return value;
    } else {
      Writer writer;
      stored::fields(writer, const_cast<T&>(value));  // A Writer does not modify the value.
      return std::move(writer.object);
    }
  }
};

struct Reader {
  const Json& object;

  Reader& operator()(const char* key, auto& field) {
    if (const auto found = object.find(key); found != object.end()) {
      read(*found, field);
    }
    return *this;
  }

  static void read(const Json& json, Fraction& fraction) { fraction = Fraction::parse(json); }
  static void read(const Json& json, Language& language) { json.get_to(language.number); }

  static void read(const Json& json, std::string& text) {
    if (json.is_object()) {
      text = boost::algorithm::unhex(json.at("hex").get<std::string>());
    } else if (!json.is_null()) {
      text = json;
    }
  }

  template <std::size_t Index = 0>
  static void read(const Json& json, SubmittedContent& content) {
    if constexpr (Index == std::variant_size_v<SubmittedContent>) {
      throw std::out_of_range("no such kind of file");
    } else if (json.at(0) == Index) {
      read(json.at(1), content.emplace<Index>());
    } else {
      read<Index + 1>(json, content);
    }
  }

  template <class T>
  static void read(const Json& json, std::optional<T>& maybe) {
    read(json, maybe.emplace());
  }

  template <class T>
  static void read(const Json& json, std::vector<T>& items) {
    for (const Json& item : json) {
      read(item, items.emplace_back());
    }
  }

  static void read(const Json& json, Decisions& decisions) {
    std::vector<Decision> items;
    read(json, items);
    decisions.insert(items.begin(), items.end());
  }

  template <class T>
  static void read(const Json& json, std::map<std::string, T>& items) {
    for (const auto& [key, item] : json.items()) {
      read(item, items[key]);
    }
  }

  template <class T>
  static void read(const Json& json, T& value) {
    if constexpr (Scalar<T>) {
      json.get_to(value);
    } else {
      Reader reader{json};
      stored::fields(reader, value);
    }
  }
};

bool is_known_kind(const Decision& decision) {
  return decision.kind >= Decision::Kind{} && decision.kind <= Decision::Kind::override;
}

// Each is_whole() checks the invariants that users of the type rely on.

bool is_whole(const SubmittedFiles& submitted_files) {
  return std::ranges::none_of(submitted_files,
                              [](const auto& each) { return each.second.empty(); });
}

bool is_whole(const StoredRepairs& /*repairs*/) {
  return true;
}

bool is_whole(const Decisions& decisions) {
  return std::ranges::all_of(decisions, is_known_kind);
}

bool is_whole(const JournalEntry& entry) {
  return entry.serial > 0 && std::ranges::all_of(entry.decisions, is_known_kind);
}

bool is_whole(const FullRun& full) {
  const std::size_t parts = full.evidence.parts.size();
  return parts > 0 && full.versions.size() == parts && full.run.tallies.size() == parts;
}

bool is_whole(const Ledger& ledger) {
  return !ledger.parts.empty() && is_whole(ledger.decisions) &&
         std::ranges::is_sorted(ledger.students, {}, &LedgerEntry::id) &&
         std::ranges::all_of(ledger.students, [&](const LedgerEntry& entry) {
           return entry.run ? entry.run->tallies.size() == ledger.parts.size()
                            : entry.reason.has_value();
         });
}

}  // namespace

template <class Stored>
std::string stored_text(const Stored& value) {
  Json json = {{"format", format_of(value)}};
  json["kept"] = Writer::of(value);
  return json.dump() + "\n";
}

template <class Stored>
Stored parse_stored(std::string_view text, const std::filesystem::path& file) {
  try {
    const Json json = parse_json<Json>(text);
    if (json.at("format").get<int>() > newest_format) {
      throw InputError(file, "this was written by a newer grader; upgrade to read it");
    }
    Stored value;
    Reader::read(json.at("kept"), value);
    if (is_whole(value)) {
      return value;
    }
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    // The details of the damage would not help the user.
  }
  throw DamagedFile(file, "this file is damaged; delete it and grade again");
}

template std::string stored_text(const Ledger&);
template std::string stored_text(const FullRun&);
template std::string stored_text(const SubmittedFiles&);
template std::string stored_text(const StoredRepairs&);
template std::string stored_text(const Decisions&);
template std::string stored_text(const JournalEntry&);
template Decisions parse_stored(std::string_view, const std::filesystem::path&);
template JournalEntry parse_stored(std::string_view, const std::filesystem::path&);
template StoredRepairs parse_stored(std::string_view, const std::filesystem::path&);
template Ledger parse_stored(std::string_view, const std::filesystem::path&);
template FullRun parse_stored(std::string_view, const std::filesystem::path&);
template SubmittedFiles parse_stored(std::string_view, const std::filesystem::path&);

}  // namespace grader
