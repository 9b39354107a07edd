#include "grader/tools/similar/code_reader.hpp"

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/intake/file_names.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/intake/store.hpp"
#include "grader/lang/support.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {

bool is_code(const intake::File& file) {
  return (intake::language_of(file.name) || is_header(file.name)) && !intake::is_spare(file.name);
}

intake::Inventory inventory_at(const fs::path& path, const std::vector<fs::path>& skipped) {
  if (!is_there(path)) {
    throw InputError(path, "no such file or folder");
  }
  intake::DirectoryEntry entry = intake::entry_at(path);
  if (entry.is_folder || intake::archive_stem(entry.name)) {
    entry.name.clear();
  }
  return intake::take_inventory({entry}, std::make_shared<intake::Store>(), skipped);
}

void CodeReader::leave_out(const std::string& what, const std::string& cause) const {
  warnings.push_back({"similar.left_out", {{"what", what}, {"cause", cause}}});
}

void CodeReader::add(CodeFile file, const std::string& origin, CodeFiles& files,
                     std::size_t& room) const {
  // A longer file is a library or data, and would make a pair of any two students who have it.
  if (file.text.size() > std::min(room, max_work_bytes / 4)) {
    leave_out(origin, say({"similar.too_long"}));
  } else if (file.text.find('\0') != std::string::npos) {
    leave_out(origin, say({"similar.no_text"}));
  } else if (!trim(file.text).empty()) {
    room -= file.text.size();
    files.push_back(std::move(file));
  }
}

CodeFiles CodeReader::code_in(const std::vector<intake::File>& all) const {
  const bool has_code = std::ranges::any_of(all, is_code);
  CodeFiles files;
  std::size_t room = max_work_bytes;
  for (const intake::File& file : all) {
    try {
      if (file.is_hazard) {
        leave_out(file.origin, file.obstacle);
      } else if (has_code ? is_code(file)
                          : intake::is_web_page(file.name) || file.name.ends_with(".txt")) {
        const Language named = intake::language_of(file.name).value_or(Language());
        const std::string text = intake::read_text(file, named).text;
        add({{file.name, text}, has_code ? named : intake::language_in(text)}, file.origin, files,
            room);
      }
    } catch (const intake::Refusal& refusal) {
      leave_out(file.origin, refusal.what());
    }
  }
  return files;
}

void CodeReader::add_given(const fs::path& path, CodeFiles& given) const {
  const intake::Inventory inventory = inventory_at(path, {});
  if (std::ranges::none_of(inventory.files, is_code)) {
    throw InputError(path, "--ignore: there is no source file here");
  }
  for (const intake::File& file : inventory.files) {
    if (is_code(file)) {
      std::ranges::move(code_in({file}), std::back_inserter(given));
    }
  }
}

void CodeReader::add_given(const Assignment& assignment, CodeFiles& given) const {
  std::vector<GivenFile> files = assignment.given_files;
  for (const SourceFile& header : assignment.given) {
    given.push_back({header});
  }
  for (const Exercise& exercise : assignment.exercises) {
    std::ranges::copy(exercise.starter, std::back_inserter(files));
    for (const auto& [language, included] : exercise.included) {
      std::ranges::copy(included, std::back_inserter(files));
    }
    for (const Language language : exercise.languages()) {
      if (exercise.has_interface() && language->answers_calls) {
        given.push_back({{"", language.support().starter(exercise, assignment)}, language});
      }
    }
  }
  for (const GivenFile& file : files) {
    if (is_code({file.path.filename()})) {
      add_given(file.path, given);
    }
  }
}

}  // namespace grader::similar
