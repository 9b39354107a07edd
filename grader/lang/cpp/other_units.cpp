#include "grader/lang/cpp/other_units.hpp"

#include <algorithm>
#include <set>

#include "grader/intake/file_names.hpp"
#include "grader/intake/limits.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/project.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/intake/starter.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

/// A name qualified by its class, and its number of parameters.
using SymbolName = std::pair<std::string, std::ptrdiff_t>;

/// The functions and variables that some files declare, and those that they define.
struct Symbols {
  std::set<SymbolName> declared;
  std::set<SymbolName> defined;
  std::set<SymbolName> functions;  ///< Defined functions that no other file may define too.

  void add(std::string_view text) {
    for (const Item& item : outline(text)) {
      if (item.name.empty() || (item.kind != Item::Kind::other && !item.body)) {
        continue;
      }
      const auto whole = item.text_in(text);
      const bool only_declares =
          !item.body && (whole.find('(') < whole.find('=') || whole.starts_with("extern"));
      // Most overloads differ in how many parameters they have.
      const auto head = whole.substr(0, whole.find_first_of("){"));
      const bool has_none = item.name == "main" || head.find('(') == std::string_view::npos ||
                            trim(head).ends_with('(') || head.ends_with("(void");
      const SymbolName name{item.owner + "::" + item.name,
                            has_none ? 0 : std::ranges::count(head, ',') + 1};
      (only_declares ? declared : defined).insert(name);
      if (item.body && !whole.starts_with("static") && !whole.starts_with("inline")) {
        functions.insert(name);
      }
    }
  }

  bool lacks(const SymbolName& name) const {
    return declared.contains(name) && !defined.contains(name);
  }
};

/// A file's name without its folder, its extension or the mark of a copy.
std::string plain_stem(const File& file) {
  const std::string name = caseless(earlier_names(file.name).back());
  return name.substr(0, name.rfind('.'));
}

/// Whether the file has the same stem as a gathered header, as util.cpp has with util.h.
bool is_body_of_header(const File& file, const Gathering& gathering) {
  return std::ranges::any_of(gathering.origins, [&](const File* header) {
    return is_header(earlier_names(caseless(header->name)).back()) &&
           plain_stem(*header) == plain_stem(file);
  });
}

/// The sources that could be part of the program. Those that match a gathered header come first.
std::vector<const File*> possible_units(const Gathering& gathering, const Exercise& exercise) {
  // If the teacher adds files to the program, a student's other files must not replace them.
  const bool has_driver = !exercise.included.empty();
  std::vector<const File*> bodies;
  std::vector<const File*> others;
  for (const File& file : gathering.inventory.files) {
    if (language_of(file.name) != gathering.source.language || is_spare(file.name) ||
        is_given(file.name, gathering.assignment) ||
        std::ranges::count(gathering.origins, &file) > 0) {
      continue;
    }
    const Exercise* named = exercise_named(file.name, gathering.assignment);
    if (project_with(file.name, gathering.assignment) != nullptr) {
      continue;  // It is a spare copy of a project's file, or belongs to another project.
    }
    if ((named != &exercise || gathering.source.is_project) && is_body_of_header(file, gathering)) {
      bodies.push_back(&file);
    } else if (named == nullptr && !has_driver) {
      others.push_back(&file);
    }
  }
  bodies.insert(bodies.end(), others.begin(), others.end());
  bodies.resize(std::min(bodies.size(), max_own_files));
  return bodies;
}

Symbols symbols_in(const File& file, Language language) {
  Symbols symbols;
  try {
    symbols.add(read_text(file, language).text);
  } catch (const Refusal&) {
    return {};  // An unreadable file may have nothing to do with this exercise.
  }
  return symbols;
}

void add_unit(Gathering& gathering, const File& file, std::string name, const Exercise& exercise) {
  std::ranges::replace_if(
      name,
      [](char byte) {
        return !is_name_letter(byte) && !is_one_of({&byte, 1}, {".", "+", "-"});
      },
      '_');
  name = gathering.free_name(name);
  if (exercise.has_interface()) {
    gathering.already_included = gathering.origins.size();
    gathering.source.files.front().text += "\n#include \"" + name + "\"\n";
  }
  gathering.add(file, name);
}

}  // namespace

void gather_next_unit(Gathering& gathering, const Exercise& exercise) {
  for (const auto& [name, origin] : gathering.project) {
    if (std::ranges::count(gathering.origins, origin) == 0) {
      add_unit(gathering, *origin, name, exercise);
      return;
    }
  }
  const std::vector<const File*> files = possible_units(gathering, exercise);
  if (files.empty() || is_untouched_starter(gathering.source.files.front().text)) {
    return;
  }
  Symbols gathered;
  for (const SourceFile& file : gathering.source.files) {
    gathered.add(file.text);
  }
  for (const SourceFile& header : gathering.assignment.given) {
    if (std::ranges::any_of(gathering.source.files, [&](const SourceFile& file) {
          return file.text.find('"' + header.name + '"') != std::string::npos;
        })) {
      gathered.add(header.text);
    }
  }
  SymbolName wanted;
  std::vector<const File*> found;
  for (const File* file : files) {
    const bool is_body = is_body_of_header(*file, gathering);
    const Symbols symbols = symbols_in(*file, gathering.source.language);
    const auto& defined = symbols.defined;
    const bool has_main = defined.contains({"::main", 0});
    const bool repeats = std::ranges::find_first_of(symbols.functions, gathered.functions) !=
                         symbols.functions.end();
    // Skip a file that is a separate program, such as a draft or a test.
    if ((has_main && exercise.is_whole_program) || (!is_body && (has_main || repeats)) ||
        (!is_body && !found.empty() && is_body_of_header(*found.front(), gathering))) {
      continue;
    }
    const auto fills = std::ranges::find_if(defined, [&](const SymbolName& each) {
      return found.empty() ? gathered.lacks(each) : each == wanted;
    });
    if (fills != defined.end()) {
      wanted = *fills;
      found.push_back(file);
    }
  }
  const std::string name = wanted.first.substr(wanted.first.starts_with("::") ? 2 : 0);
  if (const File* file = gathering.only_one(found, name)) {
    add_unit(gathering, *file, earlier_names(file->name).back(), exercise);
  }
}

void note_uncompiled(Gathering& gathering) {
  const auto& origins = gathering.origins;
  for (const File* header : origins) {
    for (const char* extension : {".cpp", ".cc", ".c"}) {
      const File* body = gathering.inventory.find(
          std::filesystem::path(header->name).replace_extension(extension));
      if (is_header(header->name) && body != nullptr && std::ranges::count(origins, body) == 0) {
        gathering.rescues.push_back({"intake.not_compiled", {{"file", body->name}}});
      }
    }
  }
}

std::vector<std::string> units_of(const submitted::Source& source) {
  std::vector<std::string> units = {source.files.front().name};
  if (source.files.size() == 1) {
    return units;
  }
  std::set<std::string> included;
  for (const SourceFile& file : source.files) {
    for (const Include& include : includes_in(file.text)) {
      included.insert(base_of(include.spelt));
    }
  }
  for (const SourceFile& file : source.files) {
    if (file.name != units.front() && language_of(file.name) == source.language &&
        !included.contains(base_of(file.name))) {
      units.push_back(file.name);
    }
  }
  return units;
}

}  // namespace grader::intake
