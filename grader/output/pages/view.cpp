#include "grader/output/pages/view.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <kainjow/mustache.hpp>
#include <map>

#include "grader/feedback/catalogue.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/overloaded.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

namespace mustache = kainjow::mustache;

std::string read_template(const std::string& file) {
  return read_file(resource(fs::path("pages/templates") / file));
}

/// Reads a file, drops its indentation, and replaces each {{>name}} line with the file of that name
/// and the same extension. The library's own partials would be parsed again at every use.
std::string expanded(const std::string& name, const std::string& extension) {
  const std::string source = read_template(name + extension);
  std::string text;
  for (const auto indented : lines_of(source)) {
    const auto line = trim(indented);
    text += line.starts_with("{{>")
                ? expanded(std::string(line.substr(3, line.size() - 5)), extension)
                : std::string(line) + "\n";
  }
  return text;
}

/// The hash by which a Content-Security-Policy allows one inline style sheet or script.
std::string policy_source(const std::string& text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), hash.data());
  std::array<unsigned char, 2 * hash.size()> base64{};
  const int length = EVP_EncodeBlock(base64.data(), hash.data(), static_cast<int>(hash.size()));
  return fmt::format("'sha256-{}'", std::string(base64.begin(), base64.begin() + length));
}

mustache::data data_of(const View& view) {
  const auto of_list = [](const View::List& items) {
    mustache::data list(mustache::data::type::list);
    // The library's push_back() would copy each item, with all that is nested in it.
    auto& own_items = const_cast<mustache::list&>(list.list_value());
    own_items.reserve(items.size());
    for (const View& item : items) {
      own_items.push_back(data_of(item));
    }
    return list;
  };
  const auto of_fields = [](const View::Fields& fields) {
    mustache::data object;
    for (const auto& [name, field] : fields) {
      object[name] = data_of(field);
    }
    return object;
  };
  const auto of_text = [](const std::string& text) {
    return text.empty() ? mustache::data(false) : mustache::data(text);
  };
  return std::visit(
      Overloaded{[](bool flag) { return mustache::data(flag); }, of_text, of_list, of_fields},
      view.value);
}

/// Looks up the names that start with @ in the catalogue.
class Context : public mustache::context<std::string> {
 public:
  const mustache::data* get(const std::string& name) const override {
    if (!name.starts_with('@')) {
      return context::get(name);
    }
    if (!sentences_.contains(name)) {
      sentences_.emplace(name, say({name.substr(1)}));
    }
    return &sentences_.at(name);
  }

 private:
  mutable std::map<std::string, mustache::data> sentences_;
};

class Page {
 public:
  explicit Page(const std::string& name) : layout_(expanded(name, ".mustache")) {
    if (!layout_.is_valid()) {
      throw Fault(fmt::format("the template {} is damaged: {}", name, layout_.error_message()));
    }
    layout_.set_custom_escape(
        [](const std::string& text) { return mustache::html_escape(printable(text)); });

    const bool has_script = fs::exists(resource("pages/templates") / (name + ".js"));
    const std::string style = style_of(name);
    const std::string script =
        has_script ? read_template("common.js") + read_template(name + ".js") : "";
    assets_ = mustache::object{{"style", style},
                               {"style_source", policy_source(style)},
                               {"script", script},
                               {"script_source", has_script ? policy_source(script) : "'none'"}};
  }

  std::string fill(const View& view) {
    const mustache::data data = data_of(view);
    Context context;
    context.push(&assets_);
    context.push(&data);
    return layout_.render(context);
  }

 private:
  mustache::mustache layout_;
  mustache::data assets_;
};

}  // namespace

View::View(const Message& message) : value(say(message)) {}

View::View(std::initializer_list<Named<View>> fields) : value(Fields()) {
  std::get<Fields>(value).reserve(fields.size());
  for (const Named<View>& field : fields) {
    add(field.name, std::move(field.value));
  }
}

View combined(View view, View more) {
  for (auto& [name, field] : std::get<View::Fields>(more.value)) {
    view.add(name, std::move(field));
  }
  return view;
}

View& View::add(const char* name, View field) {
  std::get<Fields>(value).push_back({name, std::move(field)});
  return *this;
}

std::string style_of(const std::string& name) {
  const bool has_own = fs::exists(resource("pages/templates") / (name + ".css"));
  return expanded("common", ".css") + (has_own ? expanded(name, ".css") : "");
}

std::string render(const std::string& name, const View& view) {
  thread_local std::map<std::string, Page> pages;  // The library's rendering is not const.
  return pages.try_emplace(name, name).first->second.fill(view);
}

}  // namespace grader::pages
