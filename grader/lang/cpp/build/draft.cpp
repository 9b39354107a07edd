#include "grader/lang/cpp/build/draft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/lang/cpp/build/braces.hpp"
#include "grader/syntax/cpp/spelling.hpp"

namespace grader {
namespace {

/// Whether the item is an #if, #else or the like. Removing one would switch other code on or off.
bool is_conditional(const Item& item) {
  return item.kind == Item::Kind::directive &&
         (item.name.starts_with("if") || item.name.starts_with("el") || item.name == "endif");
}

std::string reporting_body(const Diagnostic& cause) {
  return fmt::format("{{ ::__grader::set_aside({}, {}, {}); }}", cpp_string(cause.file), cause.line,
                     cpp_string(cause.message));
}

/// Text after which the compiler counts lines and columns from `position` again.
std::string resume_at(Position position) {
  return fmt::format("\n#line {}\n{:{}}", position.line, "", position.column - 1);
}

/// Branches that end with an `else`, so that the body after them is not compiled for these
/// instances. GCC takes `if constexpr` with any standard.
std::string instance_tests(const std::map<std::string, Diagnostic>& instances) {
  std::string text;
  for (const auto& [instance, cause] : instances) {
    text +=
        fmt::format(" if constexpr (__builtin_strstr(__PRETTY_FUNCTION__, {}) != nullptr) {} else",
                    cpp_string(instance), reporting_body(cause));
  }
  return text;
}

}  // namespace

Draft::Draft(const std::vector<SourceFile>& files) : files_(files) {
  for (const auto& file : files) {
    std::size_t outer_end = 0;
    bool follows_fragment = false;
    for (auto& item : outline(file.text)) {
      Definition& added = definitions_.emplace_back(Definition{std::move(item)});
      added.file = file.name;
      if (added.begin_offset >= outer_end && added.kind != Item::Kind::directive) {
        added.may_be_global = !added.body && !added.unbalanced && !follows_fragment;
        follows_fragment = added.unterminated;
        outer_end = added.end_offset;
      }
    }
  }
}

std::string Draft::edited(const SourceFile& file) const {
  // A class that is declared after these pragmas has its table in this object, like a template's.
  std::string text =
      emits_vtables_ ? "#pragma implementation \"*\"\n#pragma interface \"*\"\n#line 1\n" : "";
  std::size_t copied = 0;
  for (const auto& definition : definitions_) {
    if (definition.file != file.name || definition.begin_offset < copied) {
      continue;
    }
    if (definition.state == Definition::State::kept) {
      if (announces_globals_ && definition.may_be_global) {
        text.append(file.text, copied, definition.begin_offset - copied)
            .append(fmt::format("GRADER_CONSTRUCTING({}, {}, {}, {});", cpp_string(file.name),
                                definition.start.line, definition.start.column,
                                cpp_string(definition.name)))
            .append(resume_at(definition.start));
        copied = definition.begin_offset;
      } else if (!definition.broken_instances.empty()) {
        const std::size_t start = definition.body->offset;
        text.append(file.text, copied, start - copied)
            .append("{" + instance_tests(definition.broken_instances))
            .append(resume_at(definition.body->start))
            .append(file.text, start, definition.end_offset - start)
            .append("}" + resume_at(definition.end));
        copied = definition.end_offset;
      }
      continue;
    }
    const bool stubbed = definition.state == Definition::State::stubbed;
    text.append(file.text, copied,
                (stubbed ? definition.body->offset : definition.begin_offset) - copied);
    if (stubbed) {
      text += reporting_body(definition.cause);
    }
    text += resume_at(definition.end);
    copied = definition.end_offset;
  }
  return text.append(file.text, copied);
}

std::vector<SourceFile> Draft::files() const {
  std::vector<SourceFile> sources;
  for (const auto& file : files_) {
    sources.push_back({file.name, edited(file)});
  }
  for (int number = 0; const auto& [mangled, cause] : undefined_) {
    sources.front().text +=
        fmt::format("\n\nvoid __undefined_{0}() asm({1});\nvoid __undefined_{0}() {2}\n", number++,
                    cpp_string(mangled), reporting_body(cause));
  }
  return sources;
}

Draft::Definition* Draft::culprit(const std::string& file, Position position) {
  Definition* found = nullptr;
  for (auto& definition : definitions_) {
    if (definition.file != file || definition.start > position) {
      continue;
    }
    const bool kept = definition.state == Definition::State::kept;
    // The compiler notices a wrong brace only further on, and a missing semicolon at the next word.
    if (definition.unbalanced && kept) {
      return &definition;
    }
    if (definition.start == position && found != nullptr && found->unterminated &&
        found->state == Definition::State::kept) {
      return found;
    }
    const bool is_member = found != nullptr && definition.start < found->end;
    if (!is_member ||
        (position <= definition.end && definition.state != Definition::State::removed)) {
      found = &definition;
    }
  }
  return found;
}

/// Finds the body that a linker error is in. The linker gives only a line and a symbol, no column.
Position Draft::use_on_line(const Location& place, const std::string& message) const {
  const int line = place.position.line;
  const auto is_named = [&](const std::string& call) {
    return message.find(call + "(") != std::string::npos;
  };
  std::optional<Position> found;
  for (const auto& each : definitions_) {
    if (each.file == place.file && each.body && each.state == Definition::State::kept &&
        each.start.line <= line && line <= each.end.line &&
        (!found || std::ranges::any_of(each.calls, is_named))) {
      found = each.body->start;
    }
  }
  return found.value_or(Position{line, 1});
}

bool Draft::set_aside(const Location& place, const Diagnostic& cause) {
  const Position position =
      place.position.column == 0 ? use_on_line(place, cause.message) : place.position;
  Definition* definition = culprit(place.file, position);
  if (definition == nullptr || definition->state == Definition::State::removed ||
      is_conditional(*definition)) {
    return false;
  }
  const bool kept = definition->state == Definition::State::kept;
  Diagnostic root = kept ? root_of(cause) : definition->cause;
  if (kept && definition->unbalanced) {
    root = find_lone_brace(*find_file(files_, definition->file), *definition).value_or(root);
  }
  note(root);
  give_up(*definition, root, kept && definition->body && position >= definition->body->start);
  return true;
}

bool Draft::set_aside_instance(const Location& place, const Diagnostic& cause) {
  Definition* definition = culprit(place.file, place.position);
  if (place.instance.empty() || definition == nullptr || !definition->body ||
      definition->state != Definition::State::kept || definition->deduces_result ||
      place.position < definition->body->start ||
      find_file(files_, place.file)->text.at(definition->body->offset) != '{' ||
      !definition->broken_instances.emplace(place.instance, cause).second) {
    return false;
  }
  note(cause);
  return true;
}

void Draft::set_aside_global(const Diagnostic& cause) {
  for (Definition& each : definitions_) {
    if (each.may_be_global && each.file == cause.file &&
        each.start == Position{cause.line, cause.column}) {
      note(cause);
      give_up(each, cause, false);
    }
  }
}

bool Draft::is_set_aside(const Location& place) {
  const Definition* definition = culprit(place.file, place.position);
  return definition != nullptr && (definition->state != Definition::State::kept ||
                                   definition->broken_instances.contains(place.instance));
}

std::optional<Location> Draft::unbalanced_in(const std::string& file) const {
  const auto found = std::ranges::find_if(definitions_, [&](const Definition& each) {
    return each.file == file && each.unbalanced && each.state == Definition::State::kept;
  });
  return found == definitions_.end() ? std::nullopt : std::optional(Location{file, found->start});
}

bool Draft::stub_undefined(const std::string& mangled, const Diagnostic& cause) {
  note(cause);
  return undefined_.emplace(mangled, cause).second;
}

void Draft::note(const Diagnostic& cause) {
  if (std::ranges::find(errors_, cause) == errors_.end()) {
    errors_.push_back(cause);
  }
}

void Draft::give_up(Definition& definition, const Diagnostic& cause, bool only_body) {
  definition.cause = cause;
  definition.state = only_body && !definition.deduces_result ? Definition::State::stubbed
                                                             : Definition::State::removed;
  if (definition.body) {
    remove_initialisers_reaching(definition);
  }
  if (!is_lost(definition)) {
    return;
  }
  for (auto& other : definitions_) {
    const bool calls_it =
        other.calls.contains(definition.name) && (definition.owner.empty() || !other.owner.empty());
    // Remove a class that loses a constructor or destructor, or the compiler would supply its own.
    const bool depends_on_it = other.kind == Item::Kind::type && other.name == definition.owner &&
                               other.name == definition.name;
    if (other.state == Definition::State::kept && (calls_it || depends_on_it)) {
      give_up(other, cause, other.body.has_value());
    }
  }
}

void Draft::remove_initialisers_reaching(const Definition& broken) {
  std::set<std::string> reaching = {broken.name};
  for (std::vector<std::string> pending = {broken.name}; !pending.empty();) {
    const std::string callee = std::move(pending.back());
    pending.pop_back();
    for (auto& each : definitions_) {
      if (each.state == Definition::State::kept && each.startup_calls.contains(callee)) {
        give_up(each, broken.cause, false);
      } else if (each.calls.contains(callee) && reaching.insert(each.name).second) {
        pending.push_back(each.name);
      }
    }
  }
}

/// Whether removing a definition removed its name. A function outlives its prototype or stray call.
bool Draft::is_lost(const Definition& definition) const {
  const auto is_its_function = [&](const Definition& other) {
    return other.body && other.owner == definition.owner && other.name == definition.name;
  };
  return definition.state == Definition::State::removed && !definition.name.empty() &&
         definition.kind != Item::Kind::directive &&
         (definition.kind != Item::Kind::other || definition.unbalanced ||
          std::ranges::none_of(definitions_, is_its_function));
}

/// If `cause` only says that a removed name is missing, returns the error that removed the name.
Diagnostic Draft::root_of(const Diagnostic& cause) const {
  for (const auto& each : definitions_) {
    if (each.state == Definition::State::removed && !each.name.empty() &&
        cause.message.find("'" + each.name + "'") != std::string::npos) {
      return each.cause;
    }
  }
  return cause;
}

std::optional<Diagnostic> Draft::removal_of(const std::string& owner,
                                            const std::string& name) const {
  for (const auto& each : definitions_) {
    const bool is_it = each.owner == owner && each.name == name;
    const bool is_its_class = each.kind == Item::Kind::type && each.name == owner;
    if ((is_it || is_its_class) && is_lost(each)) {
      return each.cause;
    }
  }
  return std::nullopt;
}

std::optional<Diagnostic> Draft::possible_loss_of(const std::string& name) const {
  for (const auto& each : definitions_) {
    const bool is_include = each.kind == Item::Kind::directive && each.name == "include";
    if (each.state != Definition::State::kept &&
        (is_include || (each.unbalanced && each.calls.contains(name)))) {
      return each.cause;
    }
  }
  return std::nullopt;
}

std::optional<Location> Draft::place_of(const std::string& owner, const std::string& name) const {
  std::optional<Location> place;
  for (const auto& each : definitions_) {
    if (each.kind != Item::Kind::directive && each.owner == owner && each.name == name &&
        (!place || each.kind != Item::Kind::other)) {
      place = {each.file, each.start};
    }
  }
  return place;
}

std::optional<Location> Draft::declaration_of(std::string_view symbol) const {
  const std::string_view path = symbol.substr(0, std::min(symbol.find('('), symbol.find("[abi")));
  const std::string name(path.substr(path.rfind(':') + 1));
  std::optional<Location> found;
  for (const Definition& each : definitions_) {
    // An outline gives all operators the same name, so compare the source text instead.
    std::string text(each.text_in(find_file(files_, each.file)->text));
    std::erase(text, ' ');
    const bool is_in_scope = each.owner.empty() ||
                             path.find(each.owner) != std::string_view::npos ||
                             text.starts_with("friend");
    // A class's text contains its members, so both can match. Prefer the member.
    if (!each.body && is_in_scope && text.find(name + "(") != std::string::npos &&
        (!found || each.kind == Item::Kind::other)) {
      found = {each.file, each.start};
    }
  }
  return path == symbol || name.starts_with('~') ? std::nullopt : found;
}

bool Draft::defines_class(const std::string& name) const {
  return std::ranges::any_of(definitions_, [&](const Item& each) {
    return each.kind == Item::Kind::type && each.owner.empty() && each.name == name;
  });
}

bool Draft::may_mention(const std::string& name) const {
  return std::ranges::any_of(files_, [&](const SourceFile& file) {
    return file.text.find(name) != std::string::npos || file.text.find("##") != std::string::npos;
  });
}

std::vector<std::string> Draft::macros() const {
  std::vector<std::string> names;
  for (const auto& file : files_) {
    for (const Token& token : tokenize(file.text)) {
      if (auto [name, subject] = directive_of(token); name == "define" && is_identifier(subject)) {
        names.push_back(std::move(subject));
      }
    }
  }
  return names;
}

}  // namespace grader
