#include "grader/toolchain/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/toolchain/cpp_spelling.hpp"

namespace grader {

Draft::Draft(const std::vector<SourceFile>& files) {
  for (const auto& source : files) {
    File& file = files_.emplace_back(File{source});
    for (auto& item : outline(source.text)) {
      file.definitions.push_back({std::move(item)});
    }
  }
}

std::string Draft::edited(const File& file) {
  std::string text;
  std::size_t copied = 0;
  for (const auto& definition : file.definitions) {
    if (definition.state == Definition::State::kept || definition.begin_offset < copied) {
      continue;
    }
    const bool stubbed = definition.state == Definition::State::stubbed;
    text.append(file.text, copied,
                (stubbed ? definition.body->offset : definition.begin_offset) - copied);
    if (stubbed) {
      const auto& [name, line, message] = definition.cause;
      text += fmt::format("{{ ::__grader::set_aside({}, {}, {}); }}", cpp_string(name), line,
                          cpp_string(message));
    }
    text += fmt::format("\n#line {}\n{:{}}", definition.end.line, "", definition.end.column - 1);
    copied = definition.end_offset;
  }
  return text.append(file.text, copied);
}

std::vector<SourceFile> Draft::files() const {
  std::vector<SourceFile> sources;
  for (const auto& file : files_) {
    sources.push_back({file.name, edited(file)});
  }
  return sources;
}

bool Draft::has_file(const std::string& name) const {
  return std::ranges::find(files_, name, &File::name) != files_.end();
}

Draft::Definition* Draft::culprit(File& file, Position position) {
  Definition* found = nullptr;
  for (auto& definition : file.definitions) {
    if (definition.start > position) {
      break;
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

bool Draft::set_aside(const Location& place, const Diagnostic& cause) {
  const auto file = std::ranges::find(files_, place.file, &File::name);
  Position position = place.position;
  if (position.column == 0) {  // From the linker, which only knows of code that runs.
    const auto body = std::ranges::find_if(file->definitions, [&](const Definition& each) {
      return each.body && each.state == Definition::State::kept &&
             each.start.line <= position.line && position.line <= each.end.line;
    });
    position = body == file->definitions.end() ? Position{position.line, 1} : body->body->start;
  }
  Definition* definition = culprit(*file, position);
  if (definition == nullptr || definition->state == Definition::State::removed ||
      (definition->kind == Item::Kind::directive && definition->name != "include")) {
    return false;
  }
  if (definition->state == Definition::State::kept) {
    definition->cause = root_of(cause);
    if (std::ranges::find(errors_, definition->cause) == errors_.end()) {
      errors_.push_back(definition->cause);
    }
    if (definition->body && position >= definition->body->start) {
      definition->state = Definition::State::stubbed;
      return true;
    }
  }
  definition->state = Definition::State::removed;
  stub_callers_of(*definition);
  return true;
}

/// An error that only says that something removed is missing stands for the error that removed it.
Diagnostic Draft::root_of(const Diagnostic& cause) const {
  for (const auto& file : files_) {
    for (const auto& each : file.definitions) {
      if (each.state == Definition::State::removed && !each.name.empty() &&
          cause.message.find("'" + each.name + "'") != std::string::npos) {
        return each.cause;
      }
    }
  }
  return cause;
}

void Draft::stub_callers_of(const Definition& removed) {
  if (removed.kind != Item::Kind::function) {
    return;
  }
  for (auto& file : files_) {
    for (auto& caller : file.definitions) {
      if (caller.state == Definition::State::kept && caller.body &&
          caller.calls.contains(removed.name)) {
        caller.state = Definition::State::stubbed;
        caller.cause = removed.cause;
      }
    }
  }
}

std::optional<Diagnostic> Draft::removal_of(const std::string& owner,
                                            const std::string& name) const {
  for (const auto& file : files_) {
    for (const auto& each : file.definitions) {
      const bool is_it = each.owner == owner && each.name == name;
      const bool is_its_class = each.kind == Item::Kind::type && each.name == owner;
      if (each.state == Definition::State::removed && each.kind != Item::Kind::directive &&
          (is_it || (is_its_class && !owner.empty()))) {
        return each.cause;
      }
    }
  }
  return std::nullopt;
}

std::optional<Location> Draft::place_of(const std::string& owner, const std::string& name) const {
  std::optional<Location> place;
  for (const auto& file : files_) {
    for (const auto& each : file.definitions) {
      if (each.kind != Item::Kind::directive && each.owner == owner && each.name == name &&
          (!place || each.kind != Item::Kind::other)) {
        place = {file.name, each.start};
      }
    }
  }
  return place;
}

bool Draft::defines_class(const std::string& name) const {
  return std::ranges::any_of(files_, [&](const File& file) {
    return std::ranges::any_of(file.definitions, [&](const Item& each) {
      return each.kind == Item::Kind::type && each.owner.empty() && each.name == name;
    });
  });
}

bool Draft::may_mention(const std::string& name) const {
  return std::ranges::any_of(files_, [&](const File& file) {
    return file.text.find(name) != std::string::npos || file.text.find("##") != std::string::npos;
  });
}

std::vector<std::string> Draft::macros() const {
  std::vector<std::string> names;
  for (const auto& file : files_) {
    for (const Token& token : tokenize(file.text)) {
      if (token.kind == Token::Kind::directive) {
        if (auto [name, subject] = parse_directive(token.text);
            name == "define" && is_identifier(subject)) {
          names.push_back(std::move(subject));
        }
      }
    }
  }
  return names;
}

}  // namespace grader
