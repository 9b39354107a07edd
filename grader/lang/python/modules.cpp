#include "grader/lang/python/modules.hpp"

#include <algorithm>
#include <map>

#include "grader/intake/file_names.hpp"
#include "grader/intake/names.hpp"
#include "grader/syntax/python/imports.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t max_module_bytes = 200;

class Importer {
 public:
  Importer(Gathering& gathering, std::size_t index)
      : gathering_(gathering),
        file_(*gathering.origins[index]),
        package_(folder_of(gathering.source.files[index].name)),
        root_(folder_of(gathering.origins.front()->name)) {
    // Match case exactly, as Python does on every system: Random.py must not hide `random`.
    for (const File& file : gathering.inventory.files) {
      if (file.name.starts_with(root_)) {
        for (const std::string& name : earlier_names(file.name)) {
          files_[folder_of(file.name).substr(root_.size()) + name].push_back(&file);
        }
      }
    }
  }

  void follow(const Import& import) {
    std::string package = import.level > 0 ? package_ : "";
    for (std::size_t up = 1; up < import.level && !package.empty(); ++up) {
      package.pop_back();
      package = folder_of(package);
    }
    for (const std::string& name : import.module) {
      if (package.size() > max_module_bytes) {
        return;
      }
      take_module(package + name);
      package += name + "/";
    }
    for (const std::string& name : import.names) {
      if (name == "*") {
        take_listed_modules(package);
      } else {
        take_module(package + name);
      }
    }
  }

 private:
  /// A package hides a module of the same name.
  void take_module(const std::string& path) {
    const std::string package = path + "/__init__.py";
    const std::string module = path + ".py";
    const Assignment& assignment = gathering_.assignment;
    const bool is_theirs =
        assignment.find_exercise(path) == nullptr &&
        std::ranges::none_of(assignment.given_files, [&](const GivenFile& given) {
          return given.name == package || given.name == module;
        });
    if (is_theirs && path.size() <= max_module_bytes) {
      take(files_.contains(package) ? package : module);
    }
  }

  /// `from package import *` imports the modules that its __all__ names.
  void take_listed_modules(const std::string& package) {
    const auto& files = gathering_.source.files;
    const auto start = std::ranges::find(files, package + "__init__.py", &SourceFile::name);
    if (start == files.end() || start->text.find("__all__") == std::string::npos) {
      return;
    }
    std::string text = start->text;
    std::ranges::replace(text, '\'', '"');
    for (const std::string_view quoted : split(text, '"')) {
      take_module(package + std::string(quoted));
    }
  }

  void take(const std::string& name) {
    const auto found = files_.find(name);
    if (found == files_.end() ||
        std::ranges::count(gathering_.source.files, name, &SourceFile::name) > 0) {
      return;
    }
    const File* file = gathering_.inventory.find(root_ + name);
    if (file == nullptr) {
      file = gathering_.only_one(found->second, name);
      gathering_.rescues.push_back(
          {"intake.own_file", {{"file", file_.name}, {"wanted", name}, {"taken", file->name}}});
    }
    gathering_.add(*file, name);
  }

  Gathering& gathering_;
  const File& file_;
  std::string package_;
  std::string root_;
  std::map<std::string, std::vector<const File*>> files_;  ///< By possible original path.
};

}  // namespace

void gather_imports(Gathering& gathering, std::size_t index) {
  Importer importer(gathering, index);
  for (const Import& import : imports_in(gathering.source.files[index].text)) {
    importer.follow(import);
  }
}

}  // namespace grader::intake
