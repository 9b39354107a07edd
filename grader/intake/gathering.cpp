#include "grader/intake/gathering.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/intake/limits.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/lang/support.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {

std::string Gathering::free_name(std::string name) const {
  const auto is_in_the_way = [&](const SourceFile& file) {
    return (file.name + "/").starts_with(name + "/") || name.starts_with(file.name + "/");
  };
  while (std::ranges::any_of(source.files, is_in_the_way) ||
         std::ranges::any_of(assignment.given, is_in_the_way)) {
    name = "_" + base_of(name);
  }
  return name;
}

void Gathering::add(const File& file, const std::string& name) {
  if (origins.size() > max_own_files) {
    throw Refusal(fmt::format("needs more than the limit of {} other files", max_own_files),
                  origins.front()->name);
  }
  SourceText read = read_text(file, source.language);
  if (origins.empty()) {
    source.sha256 = read.sha256;
  }
  if (!read.encoding.empty()) {
    rescues.push_back({"intake.encoding", {{"file", file.name}, {"encoding", read.encoding}}});
  }
  if (read.is_from_notebook) {
    rescues.push_back({"intake.notebook", {{"file", file.name}}});
  }
  source.as_handed_in.push_back({file.name, read.bytes == read.text ? "" : std::move(read.bytes)});
  source.files.push_back({name, std::move(read.text)});
  origins.push_back(&file);
}

const File* Gathering::only_one(const std::vector<const File*>& files,
                                const std::string& wanted) const {
  for (std::size_t other = 1; other < files.size(); ++other) {
    if (read_text(*files[other], source.language).text !=
        read_text(*files.front(), source.language).text) {
      throw Refusal(fmt::format("needs {}, which could be {} or {}", wanted, files.front()->name,
                                files[other]->name),
                    origins.front()->name);
    }
  }
  return files.empty() ? nullptr : files.front();
}

Gathering gather(const File& file, Language language, const Exercise& exercise,
                 const Inventory& inventory, const Assignment& assignment) {
  Gathering gathering{inventory, assignment, {.language = language}};
  gathering.add(file, exercise.file_name(language));
  language.support().gather(gathering, exercise);
  return gathering;
}

Gathering gather(std::vector<ProjectFile> project, Language language, const Exercise& exercise,
                 const Inventory& inventory, const Assignment& assignment) {
  Gathering gathering{inventory, assignment, {.language = language, .is_project = true}};
  gathering.project = std::move(project);
  gathering.add(*gathering.project.front().origin, gathering.project.front().name);
  language.support().gather(gathering, exercise);
  return gathering;
}

SubmittedFile gathered(Gathering gathering) {
  const std::string name = gathering.origins.front()->name;
  if (std::ranges::all_of(gathering.source.files,
                          [](const SourceFile& file) { return trim(file.text).empty(); })) {
    return {submitted::Empty{}, name};
  }
  return {std::move(gathering.source), name, std::move(gathering.rescues)};
}

std::string listed(const std::vector<const File*>& files) {
  constexpr std::size_t most = 8;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(files.size(), most + 1); ++i) {
    names.push_back(i < most ? files[i]->name : "…");
  }
  return join(names, ", ");
}

}  // namespace grader::intake
