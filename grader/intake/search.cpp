// Decides which of a student's files is an exercise's. A name that has only been bent is rescued,
// and the rescue noted. Anything that would take a guess goes to the teacher.

#include <algorithm>

#include "grader/intake/choices.hpp"
#include "grader/intake/file_names.hpp"
#include "grader/intake/gathering.hpp"
#include "grader/intake/limits.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/notebook.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/intake/starter.hpp"
#include "grader/intake/submission.hpp"
#include "grader/intake/suspects.hpp"
#include "grader/util/overloaded.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace intake {
namespace {

using Deliveries = std::vector<Delivery>;
using Files = std::vector<const File*>;

bool is_same(const Delivery& one, const Delivery& other) {
  if (std::holds_alternative<handed::Executable>(one.content)) {
    return std::get<handed::Executable>(one.content).bytes ==
           std::get<handed::Executable>(other.content).bytes;
  }
  return std::ranges::equal(std::get<handed::Source>(one.content).files,
                            std::get<handed::Source>(other.content).files, {}, &SourceFile::text,
                            &SourceFile::text);
}

std::string listed(const Files& files) {
  constexpr std::size_t most = 8;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(files.size(), most + 1); ++i) {
    names.push_back(i < most ? files[i]->name : "…");
  }
  return join(names, ", ");
}

class Search {
 public:
  Search(const Submission& submission, const Inventory& inventory, const Exercise& exercise,
         const Assignment& assignment)
      : submission_(submission),
        inventory_(inventory),
        exercise_(exercise),
        assignment_(assignment) {}

  Deliveries run() const {
    try {
      if (const Choice* choice = last_choice(false)) {
        return {chosen(choice->file)};
      }
      if (const File* hazard = inventory_.hazard(); hazard != nullptr && submission_.inventory) {
        throw Refusal(hazard->obstacle, hazard->name);
      }
      Deliveries found = by_name();
      const Choice* for_all = last_choice(true);
      if (for_all != nullptr && substance_of(found.front()) != Substance::work &&
          inventory_.find(for_all->file)) {
        return {chosen(for_all->file)};
      }
      return found;
    } catch (const Refusal& refusal) {
      return {{handed::Undecided{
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

  Delivery chosen(const std::string& name) const {
    if (name.empty()) {
      return chosen_none();
    }
    const File outside{name, name, name};
    const bool is_outside = name.starts_with('/');
    std::error_code ignored;
    const File* file =
        is_outside && std::filesystem::exists(name, ignored) ? &outside : find_as_shown(name);
    if (file == nullptr) {
      Delivery lacking = doubt("intake.no_such_choice", name, "FILE");
      // An earlier copy of that file may stand in, unless there is other work in its place.
      if (is_outside || substance_of(by_name().front()) < Substance::work) {
        lacking.file = composed(name);
      }
      return lacking;
    }
    Delivery delivery =
        is_executable(*file, exercise_) ? executable(*file) : source(*file, language_for(*file));
    if (!submission_.is_self_check) {
      delivery.rescues.insert(delivery.rescues.begin(), about("intake.chosen", *file));
    } else if (exercise_named(file->name, assignment_) && !has_exact_name(*file)) {
      delivery.rescues.insert(delivery.rescues.begin(), about("intake.renamed", *file));
    }
    return delivery;
  }

  /// The teacher may have copied the name from a message, which escapes invisible characters.
  const File* find_as_shown(const std::string& name) const {
    const auto found =
        std::ranges::find(inventory_.files, printable_line(composed(name)),
                          [](const File& file) { return printable_line(file.name); });
    return found == inventory_.files.end() ? nullptr : &*found;
  }

  /// A choice is remembered, so it may be older than the student's file.
  Delivery chosen_none() const {
    Files files = executables();
    for (const Language language : exercise_.languages()) {
      std::ranges::copy(candidates(language), std::back_inserter(files));
    }
    std::erase_if(files,
                  [&](const File* file) { return substance_of(peek(*file)) != Substance::work; });
    if (!files.empty()) {
      return doubt("intake.none_but_named", listed(files), files.front()->name);
    }
    Delivery none{handed::Absent{}};
    none.rescues.push_back({"intake.chosen_none", {{"exercise", exercise_.name}}});
    return none;
  }

  /// Absent if it cannot be read.
  Delivery peek(const File& file) const {
    try {
      return is_executable(file, exercise_) ? executable(file) : source(file, language_for(file));
    } catch (const Refusal&) {
      return {handed::Absent{}};
    }
  }

  /// The exercise's own name wins, but the teacher hears of other versions.
  void note_drafts(Deliveries& sources) const {
    Files drafts = find_drafts(exercise_, inventory_, submission_.choices, assignment_);
    std::erase_if(drafts, [&](const File* file) {
      const Delivery draft = peek(*file);
      return substance_of(draft) != Substance::work ||
             std::ranges::any_of(sources, [&](const Delivery& one) { return is_same(one, draft); });
    });
    if (!drafts.empty()) {
      Delivery& graded = sources.front();
      graded.rescues.push_back(
          {"intake.drafts", {{"file", graded.file}, {"files", listed(drafts)}}});
    }
  }

  Language language_for(const File& file) const {
    const auto named = language_of(file.name);
    if (!named) {
      return language_in(read_text(file, Language::cpp).text);
    }
    return std::ranges::count(exercise_.languages(), *named) > 0 ? *named : Language::cpp;
  }

  Deliveries by_name() const {
    Deliveries sources;
    Delivery nothing{handed::Absent{}};
    // A source file is most likely exported from the notebook beside it, and so comes first.
    for (const bool notebooks : {false, true}) {
      if (!sources.empty()) {
        break;
      }
      for (const Language language : exercise_.languages()) {
        Files files = candidates(language);
        std::erase_if(files,
                      [&](const File* file) { return is_notebook(file->name) != notebooks; });
        Delivery one = the_one(files, [&](const File& file) { return source(file, language); });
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
    }
    if (!sources.empty()) {
      note_drafts(sources);
      return sources;
    }
    return {without_source(std::move(nothing))};
  }

  /// `nothing` is the most that has the exercise's name.
  Delivery without_source(Delivery nothing) const {
    const Suspects suspects =
        find_suspects(exercise_, inventory_, submission_.choices, assignment_);
    if (!suspects.likely.empty()) {
      return doubt("intake.other_name", listed(suspects.likely), suspects.likely.front()->name);
    }
    if (Delivery built = the_one(executables(), executable);
        substance_of(built) > substance_of(nothing)) {
      nothing = std::move(built);
    }
    if (substance_of(nothing) < Substance::work && !suspects.documents.empty()) {
      return doubt("intake.document", listed(suspects.documents), "FILE");
    }
    if (auto* absent = std::get_if<handed::Absent>(&nothing.content); absent && suspects.remote) {
      absent->similar = suspects.remote->name;
    }
    return nothing;
  }

  /// The one with the exact name first.
  Files candidates(Language language) const {
    const File* exact = inventory_.find(exercise_.file_name(language));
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

  /// Identical files are one, and an empty file or an untouched starter is no rival.
  template <class Read>
  Delivery the_one(const Files& files, const Read& read) const {
    Delivery best{handed::Absent{}};
    const File* taken = nullptr;
    for (const File* file : files) {
      Delivery next = read(*file);
      const Substance substance = substance_of(next);
      if (substance > substance_of(best)) {
        best = std::move(next);
        taken = file;
      } else if (substance == Substance::work && !is_same(best, next)) {
        return doubt("intake.rivals", listed(files), best.file);
      }
    }
    if (taken != nullptr && !has_exact_name(*taken)) {
      best.rescues.insert(best.rescues.begin(), about("intake.renamed", *taken));
    }
    return best;
  }

  Delivery source(const File& file, Language language) const {
    Gathering gathering = gather(file, language, exercise_, inventory_, assignment_);
    if (trim(gathering.source.files.front().text).empty()) {
      return {handed::Empty{}, file.name};
    }
    return {std::move(gathering.source), file.name, std::move(gathering.rescues)};
  }

  static Delivery executable(const File& file) {
    std::string bytes = file.read(max_executable_bytes);
    return {bytes.empty() ? Handed(handed::Empty{}) : handed::Executable{std::move(bytes)},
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

  /// Says how to settle it, which is not the same for a student as for the teacher.
  Delivery doubt(const std::string& key, const std::string& files, const std::string& first) const {
    Message why{key, {{"exercise", exercise_.name}, {"files", files}}};
    if (submission_.is_self_check) {
      why.key += ".own";
    } else {
      why.blanks["choice"] = choice_text(submission_.id, exercise_.name, first);
      why.blanks["none"] = choice_text(submission_.id, exercise_.name, "");
    }
    return {handed::Undecided{std::move(why)}};
  }

  const Submission& submission_;
  const Inventory& inventory_;
  const Exercise& exercise_;
  const Assignment& assignment_;
};

}  // namespace
}  // namespace intake

Substance substance_of(const Delivery& delivery) {
  return std::visit(Overloaded{[](const handed::Absent&) { return Substance::none; },
                               [](const handed::Empty&) { return Substance::empty; },
                               [](const handed::Undecided&) { return Substance::doubt; },
                               [](const handed::Executable&) { return Substance::work; },
                               [](const handed::Source& source) {
                                 return is_untouched_starter(source.files.front().text)
                                            ? Substance::starter
                                            : Substance::work;
                               }},
                    delivery.content);
}

std::vector<Delivery> read_handed(const Submission& submission, const Exercise& exercise,
                                  const Assignment& assignment) {
  if (const auto kept = submission.kept.find(exercise.name); kept != submission.kept.end()) {
    return kept->second;
  }
  if (submission.inventory) {
    return intake::Search(submission, *submission.inventory, exercise, assignment).run();
  }
  const intake::Entry folder{{"", submission.folder, submission.folder}, true};
  const auto inventory = intake::take_inventory({folder}, nullptr, {assignment.folder});
  return intake::Search(submission, inventory, exercise, assignment).run();
}

}  // namespace grader
