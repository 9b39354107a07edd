#include "grader/checks/suite/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/checks/suite/source_edits.hpp"
#include "grader/checks/suite/static_asserts.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::suites {
namespace {

const std::string guard_prefix = ".guard.";
const std::string runner_namespace = "__grader";

class BuildFolder {
 public:
  BuildFolder(const Suite& suite, const Exercise& exercise, const std::vector<SourceFile>& students,
              const Assignment& assignment, const Macros& macros, const Compiler& compiler)
      : suite_(suite), compiler_(compiler) {
    for (const std::string& name : exercise.files) {
      files_[name] = {Unit::Owner::student};  // A file that was not handed in counts as empty.
    }
    add(students, Unit::Owner::student);
    add(given_code(assignment), Unit::Owner::given);
    std::vector<SourceFile> code = code_of(suite);
    rename_helpers(code, suite.workarounds.renamed_helpers);
    add(code, Unit::Owner::suite);
    const auto [before, after] = guard_for(macros);
    for (auto& [name, file] : files_) {
      redirect_includes(name, file);
    }
    for (const std::string& name : guarded_) {
      files_[guard_prefix + name] = {
          Unit::Owner::given, fmt::format("{}#include \"{}\"\n{}", before, name, after), {name}};
    }
    for (const auto& [name, file] : files_) {
      const bool is_linked =
          file.owner != Unit::Owner::given ||
          std::ranges::count(settings_of(exercise).sources, fs::path(name), &GivenFile::name) > 0;
      if (language_of_source(name) && is_linked && !trim(file.text).empty()) {
        sources_.push_back(name);
      }
    }
  }

  /// A source that any file includes, as a template's header may, is not compiled by itself.
  std::vector<Unit> units() const {
    std::set<std::string> included;
    for (const auto& [name, file] : files_) {
      included.insert(file.includes.begin(), file.includes.end());
    }
    std::vector<Unit> all;
    for (const std::string& name : sources_) {
      if (!included.contains(name)) {
        all.push_back(unit_of(name));
      }
    }
    std::ranges::stable_sort(all, {}, &Unit::owner);
    return all;
  }

 private:
  struct UnitFile {
    Unit::Owner owner;
    std::string text;
    std::vector<std::string> includes;
    bool uses_framework = false;
  };

  void add(const std::vector<SourceFile>& files, Unit::Owner owner) {
    for (const auto& [name, text] : files) {
      const bool is_students = owner == Unit::Owner::student;
      const std::string kept = without(
          text, [&](const Item& item) { return is_main(item) || (is_students && is_test(item)); });
      files_[name] = {owner, is_students ? with_own_names(kept, closed_namespaces(suite_)) : kept};
    }
  }

  /// The directives to put before and after a student's file. A macro's name cannot be computed, so
  /// only those that the student's files spell out need to be restored.
  std::pair<std::string, std::string> guard_for(const Macros& macros) const {
    std::set<std::string> spelt;
    std::set<std::string> suites_own;
    bool pastes = false;  // The student's macros could then form a closed namespace's name.
    for (const auto& [name, file] : files_) {
      if (file.owner == Unit::Owner::student) {
        spelt.merge(names_in(file.text));
        pastes |= std::ranges::any_of(tokenize(file.text), [](const Token& token) {
          return directive_of(token).name == "define" && token.text.find("##") != std::string::npos;
        });
      } else if (file.owner == Unit::Owner::suite) {
        for (const Token& token : tokenize(file.text)) {
          if (const auto [directive, subject] = directive_of(token); directive == "define") {
            suites_own.insert(subject);
          }
        }
      }
    }
    std::string before;
    std::string after;
    for (const std::string& name : pastes ? closed_namespaces(suite_) : Names()) {
      if (name != runner_namespace) {  // The grader's own edits of the student's files name it.
        before += fmt::format("#define {0} {0}{1}\n", name, rename_suffix);
        after += fmt::format("#undef {}\n", name);
      }
    }
    for (const std::string& name : spelt) {
      if (suites_own.contains(name)) {
        before += fmt::format("#pragma push_macro(\"{}\")\n", name);
        after += fmt::format("#pragma pop_macro(\"{}\")\n", name);
      } else if (const auto found = macros.definitions.find(name);
                 found != macros.definitions.end()) {
        after += fmt::format("#undef {}\n{}\n", name, found->second);
      } else if ((is_keyword(name) || macros.words.contains(name)) && !is_operator(name)) {
        after += fmt::format("#ifdef {0}\n#undef {0}\n#endif\n", name);
      }
    }
    return {before, after};
  }

  /// Whether a word cannot be a macro's name.
  static bool is_operator(std::string_view word) {
    return is_one_of(word, {"and", "and_eq", "bitand", "bitor", "compl", "not", "not_eq", "or",
                            "or_eq", "xor", "xor_eq", "defined"});
  }

  /// The file of the build that an #include in `from` means, or "" if there is none.
  std::string resolve(const Include& include, const std::string& from, Unit::Owner owner) const {
    if (!include.is_quoted && is_system_header(include.path, compiler_)) {
      return "";
    }
    const std::string beside = (fs::path(from).parent_path() / include.path).lexically_normal();
    for (const std::string& name :
         {owner == Unit::Owner::suite ? suite_prefix + include.file() : beside, include.file()}) {
      const auto found = files_.find(name);
      if (found != files_.end() &&
          (found->second.owner != Unit::Owner::suite || found->second.owner == owner)) {
        return name;
      }
    }
    return "";
  }

  void redirect_includes(const std::string& from, UnitFile& file) {
    file.text = with_includes(file.text, [&](const Include& include) -> std::optional<std::string> {
      if (framework_of_header(include.path) != nullptr) {
        file.uses_framework = true;
        return "";
      }
      std::string name = resolve(include, from, file.owner);
      if (name.empty()) {
        return std::nullopt;
      }
      if (file.owner != Unit::Owner::student && files_.at(name).owner == Unit::Owner::student) {
        guarded_.insert(name);
        name.insert(0, guard_prefix);
      }
      file.includes.push_back(name);
      return fs::path("/" + name).lexically_relative(fs::path("/" + from).parent_path());
    });
  }

  /// Whether the file is the suite's, or is a given one that includes a student's.
  bool asks_of_students(const std::string& name) const {
    const UnitFile& file = files_.at(name);
    return file.owner == Unit::Owner::suite ||
           std::ranges::any_of(file.includes, [](const std::string& included) {
             return included.starts_with(guard_prefix);
           });
  }

  Unit unit_of(const std::string& source) const {
    Unit unit{files_.at(source).owner};
    std::vector<std::string> names = {source};
    for (std::size_t next = 0; next < names.size(); ++next) {
      const UnitFile& file = files_.at(names[next]);
      const bool wraps = source == suite_prefix + suite_.code.front().name.string() &&
                         asks_of_students(names[next]);
      unit.files.push_back(
          {names[next], wraps ? with_static_asserts_as_tests(shown_name(names[next]), file.text,
                                                             *framework_with_key(suite_.framework))
                              : file.text});
      unit.uses_framework |= file.uses_framework;
      if (file.owner == Unit::Owner::student) {
        unit.students.insert(names[next]);
      }
      for (const std::string& name : file.includes) {
        if (std::ranges::count(names, name) == 0) {
          names.push_back(name);
        }
      }
    }
    // Only tests need guards, and elsewhere the framework's macros would be out of place.
    for (SourceFile& file : unit.files) {
      if (file.name.starts_with(guard_prefix) && !unit.uses_framework) {
        file.text = "#include \"" + file.name.substr(guard_prefix.size()) + "\"\n";
      }
    }
    return unit;
  }

  const Suite& suite_;
  const Compiler& compiler_;
  std::map<std::string, UnitFile> files_;
  std::set<std::string> guarded_;
  std::vector<std::string> sources_;
};

}  // namespace

std::string shown_name(const std::string& name) {
  return name.substr(name.starts_with(suite_prefix) ? suite_prefix.size() : 0);
}

Names closed_namespaces(const Suite& suite) {
  return suite.opens_framework
             ? Names{runner_namespace}
             : Names{runner_namespace, framework_with_key(suite.framework)->scope};
}

std::vector<Unit> units_of(const Suite& suite, const Exercise& exercise,
                           const std::vector<SourceFile>& students, const Assignment& assignment,
                           const Macros& macros, const Compiler& compiler) {
  return BuildFolder(suite, exercise, students, assignment, macros, compiler).units();
}

std::vector<SourceFile> code_of(const Suite& suite) {
  std::vector<SourceFile> code;
  for (const auto& [name, path] : suite.code) {
    if (!is_framework_copy(name.string())) {
      code.push_back({suite_prefix + name.string(), decode_text(read_file(path))});
      if (suite.only_instances) {
        code.back().text = without_other_instances(code.back().text, *suite.only_instances);
      }
    }
  }
  return code;
}

std::vector<SourceFile> given_code(const Assignment& assignment) {
  std::vector<SourceFile> code = assignment.given;
  for (const auto& [name, path] : assignment.given_files) {
    if (is_compiled_code(name)) {
      code.push_back({name.filename(), decode_text(read_file(path))});
    }
  }
  return code;
}

bool is_system_header(const std::string& path, const Compiler& compiler) {
  return std::ranges::any_of(compiler.readable(), [&](const fs::path& folder) {
    std::error_code unusable;
    return fs::is_regular_file(folder / path, unusable);
  });
}

std::set<std::string> names_in(std::string_view text) {
  std::set<std::string> names;
  std::string name;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char letter = at < text.size() ? text[at] : ' ';
    const std::size_t line_end =
        letter == '\\' ? text.find_first_not_of(" \t\r\f\v", at + 1) : std::string_view::npos;
    if (line_end != std::string_view::npos && text[line_end] == '\n') {
      at = line_end;  // A backslash joins two lines, even inside a name.
    } else if (is_name_letter(letter)) {
      name += letter;
    } else if (!name.empty()) {
      names.insert(std::exchange(name, ""));
    }
  }
  return names;
}

}  // namespace grader::suites
