#include "grader/intake/project.hpp"

#include <algorithm>
#include <list>

#include "grader/intake/file_names.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/intake/starter.hpp"
#include "grader/syntax/python/mentions.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

std::string caseless_stem(const std::string& name) {
  const std::string plain = caseless(original_name(name));
  return plain.substr(0, plain.rfind('.'));
}

/// Whether both are headers, or both are sources in one language.
bool is_same_sort(const std::string& name, const std::string& listed) {
  return is_header(listed) ? is_header(caseless(original_name(name)))
                           : language_of(name) == language_of(listed);
}

/// The listed file that `name` is a spelling of, or null. So list.h may stand for list.hpp, unless
/// the project has both.
const std::string* listed_as(const std::string& name, const Exercise& exercise) {
  const auto& files = exercise.files;
  for (const std::string& earlier : earlier_names(name)) {
    auto found = std::ranges::find(files, earlier);
    found = found != files.end() ? found : std::ranges::find(files, caseless(earlier), caseless);
    if (found != files.end()) {
      return &*found;
    }
  }
  const auto found = std::ranges::find_if(files, [&](const std::string& listed) {
    return caseless_stem(listed) == caseless_stem(name) && is_same_sort(name, listed);
  });
  return found == files.end() ? nullptr : &*found;
}

/// Whether the file is blank, or is the starter file as it was handed out.
bool holds_no_work(const std::string& text, const std::string& name, const Exercise& exercise) {
  return trim(text).empty() || is_untouched_starter(text) ||
         std::ranges::any_of(exercise.starter, [&](const GivenFile& starter) {
           return starter.name.filename() == name &&
                  without_space(decode_text(read_file(starter.path))) == without_space(text);
         });
}

/// What a student's files hold of a project.
struct Project {
  std::vector<ProjectFile> found;  ///< In the exercise's order.
  std::vector<std::string> lacking;
  std::list<File> starters;  ///< Those of the `lacking` that `found` has in the teacher's version.
  std::vector<Message> rescues;

  /// Set if different files could be the one called `contested`.
  std::vector<const File*> rivals;
  std::string contested;
};

class ProjectSearch {
 public:
  ProjectSearch(const Exercise& exercise, const Inventory& inventory)
      : exercise_(exercise), inventory_(inventory) {}

  Project run(const std::vector<const File*>& chosen) {
    for (const File* file : chosen) {
      chosen_[name_for_choice(*file)] = file;
    }
    for (const std::string& name : exercise_.files) {
      const bool is_chosen = chosen_.contains(name);
      const File* file = is_chosen ? chosen_.at(name) : best_of(candidates(name), name);
      if (file == nullptr) {
        project_.lacking.push_back(name);
        take_starter(name);
        continue;
      }
      project_.found.push_back({name, file});
      if (base_of(file->name) != name) {
        project_.rescues.push_back({"intake.renamed", {{"file", file->name}, {"exercise", name}}});
      }
    }
    return std::move(project_);
  }

 private:
  /// A student need not hand in a starter file that they have not changed.
  void take_starter(const std::string& name) {
    for (const GivenFile& starter : exercise_.starter) {
      if (starter.name.filename() == name) {
        project_.found.push_back(
            {name, &project_.starters.emplace_back(File{name, name, starter.path})});
        return;
      }
    }
  }

  /// The files that have the name, or else those that have it with another extension.
  std::vector<const File*> candidates(const std::string& name) const {
    std::vector<const File*> alike;
    std::vector<const File*> others;
    for (const File& file : inventory_.files) {
      const std::string* listed = is_spare(file.name) ? nullptr : listed_as(file.name, exercise_);
      if (listed != nullptr && *listed == name) {
        const bool is_alike = suffix_of(original_name(file.name)) == suffix_of(name);
        (is_alike ? alike : others).push_back(&file);
      }
    }
    std::stable_partition(alike.begin(), alike.end(),
                          [&](const File* file) { return base_of(file->name) == name; });
    return alike.empty() ? others : alike;
  }

  /// Prefers the first file with work in it, and notes any other whose work differs.
  const File* best_of(const std::vector<const File*>& files, const std::string& name) {
    const File* best = files.empty() ? nullptr : files.front();
    std::string work;
    for (const File* file : files) {
      std::string text = read_text(*file, language_of_project(exercise_)).text;
      if (holds_no_work(text, name, exercise_)) {
        continue;
      }
      if (work.empty()) {
        best = file;
        work = std::move(text);
      } else if (text != work && project_.rivals.empty()) {
        project_.rivals = files;
        project_.contested = name;
      }
    }
    return best;
  }

  std::string name_for_choice(const File& file) const {
    if (const std::string* listed = listed_as(file.name, exercise_)) {
      return *listed;
    }
    const auto likeness = [&](const std::string& name) {
      return std::tuple(is_same_sort(file.name, name),
                        caseless_stem(file.name).find(caseless_stem(name)) != std::string::npos,
                        candidates(name).empty() && !chosen_.contains(name),
                        closest(caseless_stem(file.name), {caseless_stem(name)}).has_value());
    };
    return *std::ranges::max_element(exercise_.files, {}, likeness);
  }

  const Exercise& exercise_;
  const Inventory& inventory_;
  std::map<std::string, const File*> chosen_;
  Project project_;
};

/// Whether a file is only the student's own tests or `main`, and so cannot be the file `stem`.
bool only_uses(const File& file, const std::string& text, const std::string& stem) {
  const std::string name = caseless_stem(file.name);
  const std::string plain = caseless(text);
  const auto has = [&](const char* word) { return mentions(text, word); };
  const bool is_driver = has("main") && (name == "main" || name.find("test") != std::string::npos);
  return (is_driver || has("TEST") || has("TEST_F") || has("TEST_P") || has("TEST_CASE")) &&
         plain.find("class " + stem) == std::string::npos &&
         plain.find("struct " + stem) == std::string::npos;
}

bool is_teachers(const File& file, const Assignment& assignment) {
  const auto names_it = [&](const Step& step) {
    return step.is_in_code() &&
           std::ranges::count(step.standalone->data_files, fs::path(file.name).filename(),
                              &fs::path::filename) > 0;
  };
  return is_given(file.name, assignment) || std::ranges::any_of(assignment.all_steps(), names_it);
}

/// The code that was not gathered, and that may be the project's file `name` or a version of it.
/// With `by_name`, only files whose names start as that one's.
std::vector<const File*> alternatives_to(const std::string& name, bool by_name,
                                         const Gathering& gathering) {
  const Assignment& assignment = gathering.assignment;
  const std::string stem = caseless_stem(name);
  std::vector<const File*> found;
  for (const File& file : gathering.inventory.files) {
    const bool is_named_alike = caseless(base_of(file.name)).starts_with(stem);
    const bool is_code = language_of(file.name) == gathering.source.language ||
                         is_header(caseless(original_name(file.name)));
    if ((by_name ? !is_named_alike || !is_same_sort(file.name, name) || is_spare(file.name)
                 : !is_named_alike && (!is_code || is_spare(file.name))) ||
        std::ranges::count(gathering.origins, &file) > 0 || is_teachers(file, assignment) ||
        (!is_spare(file.name) && project_with(file.name, assignment) != nullptr)) {
      continue;
    }
    try {
      const std::string text = read_text(file, gathering.source.language).text;
      const bool is_blank = trim(text).empty();
      const bool is_copy = std::ranges::count(gathering.source.files, text, &SourceFile::text) > 0;
      if (!is_blank && !is_copy && !only_uses(file, text, stem) &&
          (is_code || suffix_of(file.name) == ".txt")) {
        found.push_back(&file);
      }
    } catch (const Refusal&) {
      if (is_code || is_named_as_document(file.name)) {
        found.push_back(&file);
      }
    }
  }
  return found;
}

}  // namespace

Language language_of_project(const Exercise& exercise) {
  return exercise.needs_listed_files || exercise.files.empty()
             ? Language()
             : language_of_source(exercise.files.front()).value_or(Language());
}

const Exercise* project_with(const std::string& name, const Assignment& assignment) {
  const auto found = std::ranges::find_if(assignment.exercises, [&](const Exercise& exercise) {
    return listed_as(name, exercise) != nullptr;
  });
  return found == assignment.exercises.end() ? nullptr : &*found;
}

std::optional<SubmittedFile> read_project(const Exercise& exercise, const Inventory& inventory,
                                          const Assignment& assignment,
                                          const ProjectChoices& choices,
                                          const ProjectDoubt& doubt) {
  Project project = ProjectSearch(exercise, inventory).run(choices.files);
  if (!project.rivals.empty()) {
    return doubt("intake.rivals", project.rivals, project.contested);
  }
  if (project.lacking.size() == exercise.files.size()) {
    return std::nullopt;
  }
  Gathering gathering =
      gather(project.found, language_of_project(exercise), exercise, inventory, assignment);
  std::vector<Message>& rescues = project.rescues;
  std::vector<const File*> starters;
  for (const std::string& name : project.lacking) {
    if (const auto others = alternatives_to(name, false, gathering);
        !others.empty() && !choices.is_settled) {
      return doubt("intake.other_name", others, name);
    }
    if (const auto starter = std::ranges::find(project.starters, name, &File::name);
        starter != project.starters.end()) {
      starters.push_back(&*starter);
    } else {
      rescues.push_back({"intake.lacking", {{"file", name}}});
    }
  }
  if (!starters.empty()) {
    rescues.push_back({"intake.from_starter", {{"files", listed(starters)}}});
  }
  for (const auto& [name, origin] : project.found) {
    if (const auto drafts = alternatives_to(name, true, gathering); !drafts.empty()) {
      rescues.push_back({"intake.drafts", {{"file", origin->name}, {"files", listed(drafts)}}});
    }
  }
  for (const File* file : choices.are_noted ? choices.files : std::vector<const File*>()) {
    rescues.push_back({"intake.chosen", {{"file", file->name}, {"exercise", exercise.name}}});
  }
  gathering.rescues.insert(gathering.rescues.begin(), rescues.begin(), rescues.end());
  return gathered(std::move(gathering));
}

}  // namespace grader::intake
