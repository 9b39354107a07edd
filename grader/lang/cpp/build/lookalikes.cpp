#include "grader/lang/cpp/build/lookalikes.hpp"

#include <algorithm>
#include <cctype>

#include "grader/lang/cpp/build/quotation.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_head_bytes = 200;

std::string head_of(const Item& item, const TokenList& code) {
  const std::size_t first = code.index_at(item.begin_offset);
  const std::size_t end = item.body ? item.body->offset : item.end_offset;
  std::string head;
  for (std::size_t at = first;
       at < code.size() && code.token(at).offset < end && !is_one_of(code.text(at), {"{", ";"});
       ++at) {
    head += at > first && code.token(at - 1).end != code.token(at).start ? " " : "";
    head += code.text(at);
  }
  return abbreviate(head, max_head_bytes);
}

/// Makes `bestWord` and `best_word` the same.
std::string folded(std::string name) {
  std::erase(name, '_');
  std::ranges::transform(name, name.begin(),
                         [](unsigned char each) { return static_cast<char>(std::tolower(each)); });
  return name;
}

}  // namespace

Lookalikes::Lookalikes(const Exercise& exercise, const std::vector<SourceFile>& files)
    : exercise_(exercise) {
  for (const SourceFile& file : files) {
    const TokenList code(tokenize(file.text));
    for (const ScopedItem& item : scoped_outline(file.text)) {
      found_.push_back({item, &file, head_of(item, code)});
    }
  }
}

/// Returns the first match, since only a member's declaration shows whether it is public.
const Lookalikes::Found* Lookalikes::find(const std::string& owner, const std::string& name) const {
  const auto found = std::ranges::find_if(
      found_, [&](const Found& each) { return each.owner == owner && each.name == name; });
  return found == found_.end() ? nullptr : &*found;
}

const Lookalikes::Found* Lookalikes::misspelling(const std::string& owner, const std::string& name,
                                                 bool of_type) const {
  std::vector<const Found*> spare;
  std::vector<std::string> names;
  for (const Found& each : found_) {
    const bool is_asked_for = std::ranges::any_of(exercise_.interface, [&](const auto& declared) {
      return owner.empty() ? declared.subject() == each.name
                           : declared.owner == owner && cpp_uses(declared)[0].name == each.name;
    });
    if (each.owner == owner && (each.kind == Item::Kind::type) == of_type && !is_asked_for &&
        each.name != "main" && each.name != owner && !each.name.starts_with("operator")) {
      spare.push_back(&each);
      names.push_back(folded(each.name));
    }
  }
  // Names of one or two letters are all close to each other, so they must match exactly.
  const auto nearest = name.size() > 2 ? closest(folded(name), names) : folded(name);
  const auto found = std::ranges::find(names, nearest.value_or(" "));
  return found == names.end() ? nullptr : spare[static_cast<std::size_t>(found - names.begin())];
}

bool Lookalikes::is_misplaced(const Found& found) const {
  return !found.name_space.empty() && found.name_space != exercise_.namespace_of(found.name);
}

Message Lookalikes::message(const std::string& key, const Found& found, const Declaration& wanted) {
  const bool is_class = found.kind == Item::Kind::type;
  return {key,
          {{"place", quote(*found.file, found.start).at("place")},
           {"name", found.name},
           {"found", found.head},
           {"namespace", found.name_space},
           {"class", wanted.owner.empty() ? found.owner : wanted.owner},
           {"wanted", is_class ? wanted.owner : cpp_uses(wanted).front().name},
           {"signature", is_class ? "" : cpp_signature(wanted)}}};
}

std::optional<Message> Lookalikes::describe(const Declaration& wanted) const {
  if (wanted.owner.empty()) {
    return describe_function(wanted);
  }
  const Found* type = find("", wanted.owner);
  if (type == nullptr) {
    type = misspelling("", wanted.owner, true);
    return type == nullptr ? std::nullopt
                           : std::optional(message("missing.misspelt_class", *type, wanted));
  }
  if (is_misplaced(*type)) {
    return message("compile.namespace", *type, wanted);
  }
  return describe_member(wanted, *type);
}

std::optional<Message> Lookalikes::describe_function(const Declaration& wanted) const {
  if (const Found* found = find("", wanted.name)) {
    const bool is_defined = std::ranges::any_of(
        found_, [&](const Found& each) { return each.name == wanted.name && each.body; });
    const bool is_prototype = !is_defined && found->head.ends_with(')');
    return message(is_misplaced(*found) ? "compile.namespace"
                   : is_prototype       ? "missing.body"
                                        : "compile.signature",
                   *found, wanted);
  }
  if (const Found* found = misspelling("", wanted.name, false)) {
    return message("missing.misspelt", *found, wanted);
  }
  const auto member = std::ranges::find(found_, wanted.name, &Found::name);
  return member == found_.end() ? std::nullopt
                                : std::optional(message("missing.in_class", *member, wanted));
}

std::optional<Message> Lookalikes::describe_member(const Declaration& wanted,
                                                   const Found& type) const {
  for (const CppUse& use : cpp_uses(wanted)) {
    if (const Found* found = find(wanted.owner, use.name)) {
      const bool is_defined = std::ranges::any_of(found_, [&](const Found& each) {
        return each.owner == wanted.owner && each.name == use.name && each.body;
      });
      const bool is_prototype = !is_defined && found->head.ends_with(')');
      return message(!found->is_public ? "compile.private"
                     : is_prototype    ? "missing.body"
                                       : "compile.signature",
                     *found, wanted);
    }
  }
  if (wanted.kind == Declaration::Kind::constructor) {
    Message lack = message("compile.constructor", type, wanted);
    lack.blanks["signature"] = cpp_signature(wanted);
    return lack;
  }
  const std::string name = cpp_uses(wanted).front().name;
  if (const Found* found = name.starts_with("operator") ? nullptr : find("", name)) {
    return message("missing.outside_class", *found, wanted);
  }
  const Found* found = misspelling(wanted.owner, name, false);
  return found == nullptr ? std::nullopt
                          : std::optional(message("missing.misspelt", *found, wanted));
}

}  // namespace grader
