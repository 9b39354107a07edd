// Decides which of a student's files answers an exercise. A slightly altered name is accepted, and
// the change is noted as a rescue. Any case that needs a guess is left to the teacher.

#include <algorithm>
#include <list>

#include "grader/intake/choices.hpp"
#include "grader/intake/file_names.hpp"
#include "grader/intake/gathering.hpp"
#include "grader/intake/limits.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/project.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/intake/submission.hpp"
#include "grader/intake/unused_files.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace intake {
namespace {

using Versions = std::vector<SubmittedFile>;
using Files = std::vector<const File*>;

bool is_same(const SubmittedFile& one, const SubmittedFile& other) {
  if (std::holds_alternative<submitted::Executable>(one.content)) {
    return std::get<submitted::Executable>(one.content).bytes ==
           std::get<submitted::Executable>(other.content).bytes;
  }
  return std::ranges::equal(std::get<submitted::Source>(one.content).files,
                            std::get<submitted::Source>(other.content).files, {}, &SourceFile::text,
                            &SourceFile::text);
}

class FileSearch {
 public:
  FileSearch(const Submission& submission, const Inventory& inventory, const Exercise& exercise,
             const Assignment& assignment)
      : submission_(submission),
        inventory_(inventory),
        exercise_(exercise),
        assignment_(assignment) {}

  Versions run() const {
    try {
      if (const Choice* choice = last_choice(false)) {
        return {as_chosen(*choice)};
      }
      if (const File* hazard = inventory_.hazard(); hazard != nullptr && submission_.inventory) {
        throw Refusal(hazard->obstacle, hazard->name);
      }
      Versions found = by_name();
      const Choice* for_all = last_choice(true);
      if (for_all != nullptr && substance_of(found.front()) != Substance::work &&
          inventory_.find(for_all->file)) {
        return {as_chosen(*for_all)};
      }
      return found;
    } catch (const Refusal& refusal) {
      return {{submitted::Undecided{
          {"intake.unreadable", {{"file", refusal.file()}, {"cause", refusal.what()}}}}}};
    }
  }

 private:
  const Choice* last_choice(bool only_in_doubt) const {
    const Choice* last = nullptr;
    for (const Choice& choice : submission_.choices) {
      if (choice.exercise == exercise_.name && choice.only_in_doubt == only_in_doubt) {
        last = &choice;
      }
    }
    return last;
  }

  /// The project that has the chosen file, or else that file alone.
  SubmittedFile as_chosen(const Choice& choice) const {
    const auto whole = is_for_project(choice.file) ? project(choice.only_in_doubt) : std::nullopt;
    return whole ? *whole : chosen(choice.file);
  }

  SubmittedFile chosen(const std::string& name) const {
    if (name.empty()) {
      return chosen_none();
    }
    std::list<File> outside;
    const File* file = find_chosen(name, outside);
    if (file == nullptr) {
      SubmittedFile lacking = doubt("intake.no_such_choice", name, "FILE");
      // Naming the file lets an earlier run's copy be used. Skip that if other work replaced it.
      if (name.starts_with('/') || substance_of(by_name().front()) < Substance::work) {
        lacking.file = composed(name);
      }
      return lacking;
    }
    SubmittedFile submitted_file = read(*file);
    if (!submission_.is_self_check) {
      submitted_file.rescues.insert(submitted_file.rescues.begin(), about("intake.chosen", *file));
    } else if (exercise_named(file->name, assignment_) && !has_exact_name(*file)) {
      submitted_file.rescues.insert(submitted_file.rescues.begin(), about("intake.renamed", *file));
    } else if (const auto meant = closest(file->name, {exercise_.file_name(language_for(*file))});
               meant && !has_exact_name(*file)) {
      submitted_file.rescues.push_back(
          {"intake.misspelt.own", {{"file", file->name}, {"name", *meant}}});
    }
    return submitted_file;
  }

  bool is_for_project(const std::string& choice) const {
    return !exercise_.files.empty() &&
           (exercise_.needs_listed_files || choice.empty() || is_header(choice) ||
            (language_of(choice) == language_of_project(exercise_) &&
             !has_own_source(language_of_project(exercise_))));
  }

  /// Whether the student has a source named after the exercise, which the project does not list.
  bool has_own_source(Language language) const {
    return std::ranges::any_of(candidates(language), [&](const File* file) {
      return project_with(file->name, assignment_) != &exercise_ &&
             substance_of(peek(*file)) == Substance::work;
    });
  }

  /// Reads the project's files. Returns nothing if the student has none of them, or if a file that
  /// the teacher chose is absent. Every choice counts, since each settles one file.
  std::optional<SubmittedFile> project(bool with_class_choices) const {
    std::list<File> outside;
    Files picked;
    bool is_settled = false;
    for (const Choice& choice : submission_.choices) {
      if (choice.exercise != exercise_.name || (choice.only_in_doubt && !with_class_choices)) {
        continue;
      }
      is_settled |= choice.file.empty();
      if (const File* file = find_chosen(choice.file, outside)) {
        picked.push_back(file);
      } else if (!choice.file.empty() && &choice == last_choice(false)) {
        return std::nullopt;
      }
    }
    return read_project(
        exercise_, inventory_, assignment_,
        {.files = picked, .is_settled = is_settled, .are_noted = !submission_.is_self_check},
        [&](const std::string& key, const Files& files, const std::string& name) {
          return doubt_among(key, files, files.front()->name, name);
        });
  }

  /// Finds a student's file by its name as messages show it, with invisible characters escaped. A
  /// file at an absolute path is added to `outside`.
  const File* find_chosen(const std::string& name, std::list<File>& outside) const {
    if (std::error_code ignored; name.starts_with('/') && std::filesystem::exists(name, ignored)) {
      return &outside.emplace_back(File{name, name, name});
    }
    const auto found =
        std::ranges::find(inventory_.files, printable_line(composed(name)),
                          [](const File& file) { return printable_line(file.name); });
    return found == inventory_.files.end() ? nullptr : &*found;
  }

  /// Handles a choice of no file. Choices are remembered, so the student may have added one since.
  SubmittedFile chosen_none() const {
    Files files = executables();
    for (const Language language : exercise_.languages()) {
      std::ranges::copy(candidates(language), std::back_inserter(files));
    }
    std::erase_if(files,
                  [&](const File* file) { return substance_of(peek(*file)) != Substance::work; });
    if (!files.empty()) {
      return doubt_among("intake.none_but_named", files, files.front()->name);
    }
    SubmittedFile none{submitted::Absent{}};
    none.rescues.push_back({"intake.chosen_none", {{"exercise", exercise_.name}}});
    return none;
  }

  SubmittedFile read(const File& file) const {
    return is_executable(file, exercise_) ? executable(file) : source(file, language_for(file));
  }

  /// Reads a file, and returns Absent instead of throwing if it cannot be read.
  SubmittedFile peek(const File& file) const {
    try {
      return read(file);
    } catch (const Refusal&) {
      return {submitted::Absent{}};
    }
  }

  /// Tells the teacher of other versions of the work. A project notes its own.
  void note_drafts(Versions& sources) const {
    Files drafts = exercise_.files.empty()
                       ? find_drafts(exercise_, inventory_, submission_.choices, assignment_)
                       : Files();
    std::erase_if(drafts, [&](const File* file) {
      const SubmittedFile draft = peek(*file);
      return substance_of(draft) != Substance::work ||
             std::ranges::any_of(sources,
                                 [&](const SubmittedFile& one) { return is_same(one, draft); });
    });
    if (!drafts.empty()) {
      SubmittedFile& graded = sources.front();
      graded.rescues.push_back(
          {"intake.drafts", {{"file", graded.file}, {"files", listed(drafts)}}});
    }
  }

  Language language_for(const File& file) const {
    const auto named = language_of(file.name);
    if (!named) {
      return language_in(read_text(file, Language()).text);
    }
    return std::ranges::count(exercise_.languages(), *named) > 0 ? *named : Language();
  }

  Versions by_name() const {
    Versions sources;
    SubmittedFile nothing{submitted::Absent{}};
    // Prefer a source file to a notebook, since it was most likely exported from that notebook.
    for (const bool notebooks : {false, true}) {
      for (const Language language : exercise_.languages()) {
        Files files = candidates(language);
        std::erase_if(files,
                      [&](const File* file) { return is_notebook(file->name) != notebooks; });
        const bool is_project = !notebooks && !exercise_.files.empty() &&
                                language == language_of_project(exercise_) &&
                                !has_own_source(language);
        const auto whole = is_project ? project(false) : std::nullopt;
        SubmittedFile one =
            whole ? *whole
                  : the_one(files, [&](const File& file) { return source(file, language); });
        const Substance substance = substance_of(one);
        if (substance == Substance::doubt) {
          return {std::move(one)};
        }
        if (substance == Substance::work) {
          sources.push_back(std::move(one));
        } else if (substance > substance_of(nothing)) {
          nothing = std::move(one);
        }
      }
      if (!sources.empty()) {
        note_drafts(sources);
        return sources;
      }
    }
    return {without_source(std::move(nothing))};
  }

  /// Used when no source has work in it. `nothing` is the best file with the exercise's name.
  SubmittedFile without_source(SubmittedFile nothing) const {
    const UnusedFiles unused = find_unused(exercise_, inventory_, submission_.choices, assignment_);
    if (!unused.likely.empty()) {
      return doubt_among("intake.other_name", unused.likely, unused.likely.front()->name);
    }
    if (SubmittedFile built = the_one(executables(), executable);
        substance_of(built) > substance_of(nothing)) {
      nothing = std::move(built);
    }
    if (substance_of(nothing) < Substance::work && !unused.documents.empty()) {
      return doubt("intake.document", listed(unused.documents), "FILE");
    }
    if (auto* absent = std::get_if<submitted::Absent>(&nothing.content); absent && unused.remote) {
      absent->similar = unused.remote->name;
    }
    return nothing;
  }

  /// Returns the sources named after the exercise, starting with the one that has the exact name.
  Files candidates(Language language) const {
    const File* exact =
        exercise_.needs_listed_files ? nullptr : inventory_.find(exercise_.file_name(language));
    Files files = exact ? Files{exact} : Files{};
    if (!submission_.inventory && std::ranges::any_of(inventory_.files, [&](const File& file) {
          return has_exact_name(file);
        })) {
      return files;
    }
    for (const File& file : inventory_.files) {
      if (&file != exact && !is_spare(file.name) && language_of(file.name) == language &&
          exercise_named(file.name, assignment_) == &exercise_) {
        files.push_back(&file);
      }
    }
    return files;
  }

  Files executables() const {
    Files files;
    for (const File& file : inventory_.files) {
      if (base_of(file.name) == exercise_.name && !is_spare(file.name)) {
        files.push_back(&file);
      }
    }
    return files;
  }

  /// Picks one of `files`. Two that hold different work are left for the teacher to decide.
  template <class Read>
  SubmittedFile the_one(const Files& files, const Read& read_one) const {
    SubmittedFile best{submitted::Absent{}};
    const File* taken = nullptr;
    for (const File* file : files) {
      SubmittedFile next = read_one(*file);
      const Substance substance = substance_of(next);
      if (substance > substance_of(best)) {
        best = std::move(next);
        taken = file;
      } else if (substance == Substance::work && !is_same(best, next)) {
        return doubt_among("intake.rivals", files, best.file);
      }
    }
    if (taken != nullptr && !has_exact_name(*taken)) {
      best.rescues.insert(best.rescues.begin(), about("intake.renamed", *taken));
    }
    return best;
  }

  SubmittedFile source(const File& file, Language language) const {
    return gathered(gather(file, language, exercise_, inventory_, assignment_));
  }

  static SubmittedFile executable(const File& file) {
    std::string bytes = file.read(max_executable_bytes);
    return {bytes.empty() ? SubmittedContent(submitted::Empty{})
                          : submitted::Executable{std::move(bytes)},
            file.name};
  }

  bool has_exact_name(const File& file) const {
    return file.name == exercise_.name ||
           std::ranges::any_of(exercise_.languages(), [&](Language language) {
             return file.name == exercise_.file_name(language);
           });
  }

  Message about(const std::string& key, const File& file) const {
    return {key, {{"file", file.name}, {"exercise", exercise_.name}}};
  }

  /// Returns an Undecided file, whose message tells the student or the teacher how to settle it.
  SubmittedFile doubt(const std::string& key, const std::string& files, const std::string& first,
                      const std::string& project_file = "") const {
    Message why{
        key,
        {{"exercise", project_file.empty() ? exercise_.name : project_file}, {"files", files}}};
    if (submission_.is_self_check) {
      why.key += ".own";
    } else {
      why.blanks["choice"] = choice_text(submission_.id, exercise_.name, first);
      why.blanks["none"] = choice_text(submission_.id, exercise_.name, "");
    }
    return {submitted::Undecided{std::move(why)}};
  }

  SubmittedFile doubt_among(const std::string& key, const Files& files, const std::string& first,
                            const std::string& project_file = "") const {
    constexpr std::size_t max_shown = 4;
    SubmittedFile undecided = doubt(key, listed(files), first, project_file);
    for (std::size_t i = 0; i < std::min(files.size(), max_shown); ++i) {
      const SubmittedFile shown = peek(*files[i]);
      if (const auto* code = std::get_if<submitted::Source>(&shown.content)) {
        std::get<submitted::Undecided>(undecided.content)
            .candidates.push_back({files[i]->name, code->files.front().text});
      }
    }
    return undecided;
  }

  const Submission& submission_;
  const Inventory& inventory_;
  const Exercise& exercise_;
  const Assignment& assignment_;
};

}  // namespace
}  // namespace intake

std::vector<SubmittedFile> read_submitted(const Submission& submission, const Exercise& exercise,
                                          const Assignment& assignment) {
  if (const auto kept = submission.kept.find(exercise.name); kept != submission.kept.end()) {
    return kept->second;
  }
  if (submission.inventory) {
    return intake::FileSearch(submission, *submission.inventory, exercise, assignment).run();
  }
  const intake::DirectoryEntry folder{{"", submission.folder, submission.folder}, true};
  const auto inventory = intake::take_inventory({folder}, nullptr, {assignment.folder});
  return intake::FileSearch(submission, inventory, exercise, assignment).run();
}

}  // namespace grader
