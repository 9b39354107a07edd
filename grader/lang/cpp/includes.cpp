#include "grader/lang/cpp/includes.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "grader/intake/file_names.hpp"
#include "grader/intake/names.hpp"
#include "grader/syntax/cpp/tokens.hpp"
#include "grader/util/files.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t max_include_bytes = 200;
constexpr std::size_t max_includes = 256;  ///< Per file, since each may cost a search.

std::string beside(const std::string& file, const std::string& path) {
  return (fs::path(folder_of(file)) / path).lexically_normal();
}

/// Follows the directives of one file.
class Includer {
 public:
  Includer(Gathering& gathering, std::size_t index)
      : gathering_(gathering),
        file_(*gathering.origins[index]),
        name_(gathering.source.files[index].name) {}

  /// Gathers the file that `spelt` refers to, and returns the path to put in the directive. Returns
  /// "" if that file has been included already, since it may have no include guard.
  std::string follow(const std::string& spelt) {
    std::string path = composed(spelt);
    std::ranges::replace(path, '\\', '/');
    const File* exact = gathering_.inventory.find(beside(file_.name, path));
    // Use the teacher's version of a given header, since a student may have edited their copy.
    for (const SourceFile& given : gathering_.assignment.given) {
      if (given.name == base_of(path) ||
          (exact == nullptr && caseless(given.name) == caseless(base_of(path)))) {
        note_if(given.name != base_of(spelt), "intake.given_header", spelt, given.name);
        return given.name;
      }
    }
    const ProjectFile* listed = listed_as(path, exact);
    const File* found = listed ? listed->origin : exact ? exact : search(path);
    if (found == nullptr) {
      return spelt;
    }
    note_if(exact == nullptr && listed == nullptr, "intake.own_file", spelt, found->name);
    const std::span earlier(gathering_.origins.data(), gathering_.already_included);
    if (std::ranges::count(earlier, found) > 0) {
      return "";
    }
    const std::string name = place(*found, listed ? listed->name : beside(name_, path));
    return name == beside(name_, spelt) && spelt.find("..") == std::string::npos
               ? spelt
               : fs::path("/" + name).lexically_relative("/" + folder_of(name_)).string();
  }

 private:
  /// The project's file that an #include means, whichever folder it names.
  const ProjectFile* listed_as(const std::string& path, const File* exact) const {
    const auto found = std::ranges::find_if(gathering_.project, [&](const ProjectFile& each) {
      return each.origin == exact || each.name == base_of(path) ||
             (exact == nullptr && caseless(base_of(each.origin->name)) == caseless(base_of(path)));
    });
    return found == gathering_.project.end() ? nullptr : &*found;
  }

  /// Finds a file whose name differs in case or by a copy's mark. Prefers the folder in `path`.
  const File* search(const std::string& path) const {
    const std::string wanted = caseless(beside(file_.name, path));
    std::vector<const File*> near;
    std::vector<const File*> far;
    for (const File& file : gathering_.inventory.files) {
      if (&file != &file_ && !is_spare(file.name) &&
          std::ranges::count(earlier_names(caseless(file.name)), base_of(wanted)) > 0) {
        (caseless(folder_of(file.name)) == folder_of(wanted) ? near : far).push_back(&file);
      }
    }
    return gathering_.only_one(near.empty() ? far : near, path);
  }

  /// Adds a file only once, however it is spelt, so that `#pragma once` works. Returns its name.
  std::string place(const File& file, std::string name) {
    const auto& files = gathering_.source.files;
    const auto& origins = gathering_.origins;
    if (const auto known = std::ranges::find(origins, &file); known != origins.end()) {
      return files[static_cast<std::size_t>(known - origins.begin())].name;
    }
    if (name.starts_with('.') || name.starts_with('/') || name.find(':') != std::string::npos) {
      name = base_of(name);
    }
    name = gathering_.free_name(name);
    gathering_.add(file, name);
    return name;
  }

  void note_if(bool rescued, const std::string& key, const std::string& spelt,
               const std::string& taken) {
    if (rescued) {
      gathering_.rescues.push_back(
          {key, {{"file", file_.name}, {"wanted", spelt}, {"taken", taken}}});
    }
  }

  Gathering& gathering_;
  const File& file_;
  std::string name_;  ///< The file's name among the gathered files.
};

}  // namespace

void gather_includes(Gathering& gathering, std::size_t index, const Exercise& exercise) {
  Includer includer(gathering, index);
  std::map<std::string, std::string> followed;
  const std::string text = gathering.source.files[index].text;
  std::string corrected;
  std::size_t copied = 0;
  for (const auto& [spelt, path, is_quoted, begin, end] : includes_in(text)) {
    if (!is_quoted || spelt.size() + 2 > max_include_bytes ||
        std::ranges::count(exercise.supplied_headers, base_of(spelt)) > 0) {
      continue;
    }
    if (!followed.contains(spelt)) {
      if (followed.size() == max_includes) {
        break;
      }
      followed[spelt] = includer.follow(spelt);
    }
    if (followed[spelt].empty()) {
      corrected.append(text, copied, begin - copied).append("/* #include \"" + spelt + "\" */");
    } else {
      const std::size_t name = end - 1 - spelt.size();
      corrected.append(text, copied, name - copied).append(followed[spelt] + '"');
    }
    copied = end;
  }
  gathering.source.files[index].text = corrected.append(text, copied);
}

}  // namespace grader::intake
