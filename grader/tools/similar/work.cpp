#include "grader/tools/similar/work.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/intake/cohort.hpp"
#include "grader/intake/inventory.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/starter.hpp"
#include "grader/loading/load.hpp"
#include "grader/sheets/roster.hpp"
#include "grader/store/folder.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

class Collector {
 public:
  explicit Collector(const Origins& origins) : origins_(origins) {}

  CollectedCode run() && {
    found_.title = fs::weakly_canonical(fs::absolute(origins_.path)).filename();
    for (const std::string& path : origins_.ignored) {
      reader_.add_given(path, given_);
    }
    std::vector<Work> works = read(origins_.path, false);
    for (const std::string& path : origins_.against) {
      if (is_within(path, origins_.path) && is_within(origins_.path, path)) {
        throw InputError(path, "--against needs other work than the class's own");
      }
      for (Work& work : read(path, true)) {
        work.is_outside = true;
        work.run.clear();
        for (StudentIdentity& owner : work.owners) {
          const bool is_alone = !fs::is_directory(path) && !intake::archive_stem(path);
          owner.id = is_alone ? path : (fs::path(path) / owner.id).lexically_normal().string();
          owner.group = owner.group.empty() ? "" : path + "/" + owner.group;
        }
        works.push_back(std::move(work));
      }
    }
    for (const std::string& exercise : exercises_) {
      found_.corpora.push_back(corpus_of(exercise, works));
    }
    if (exercises_.size() != 1) {
      found_.corpora.push_back(corpus_of("", works));
    }
    return std::move(found_);
  }

 private:
  std::vector<Work> read(const fs::path& path, bool is_outside) {
    std::vector<Work> works =
        holds_results(path) ? read_results(path, is_outside) : read_submissions(path, is_outside);
    if (std::ranges::all_of(works, [](const Work& work) { return work.files.empty(); })) {
      throw InputError(path, "there is no source file here to compare");
    }
    if (!is_outside && !roster_.empty()) {  // Members may also have handed in one by one.
      std::map<std::string, std::string> groups;
      for (const Person& person : read_roster(roster_).people) {
        groups[person.id] = person.group;
      }
      for (Work& work : works) {
        work.owners[0].group = work.group().empty() ? groups[work.owners[0].id] : work.group();
      }
    }
    return works;
  }

  std::vector<Work> read_results(const fs::path& path, bool is_outside) {
    const ResultsFolder folder(path, {});
    const Ledger ledger = folder.ledger();
    if (!is_outside) {
      found_.title = ledger.assignment;
      roster_ = roster_.empty() && is_there(ledger.settings.roster)
                    ? fs::path(ledger.settings.roster)
                    : roster_;
      for (const LedgerPart& part : ledger.parts) {
        if (std::ranges::count(exercises_, part.exercise) == 0) {
          exercises_.push_back(part.exercise);
        }
      }
      try {
        reader_.add_given(load_assignment(ledger.settings.assignment), given_);
      } catch (const InputError& error) {
        found_.warnings.push_back({"similar.no_assignment", {{"cause", error.what()}}});
      }
    }
    std::vector<Work> works;
    for (const LedgerEntry& entry : ledger.students) {
      Work& work = works.emplace_back(Work{{entry}, {}, entry.run ? entry.run->key : ""});
      if (entry.work.empty() && entry.reason) {
        reader_.leave_out(entry.id, say(*entry.reason));
      }
      for (const auto& [exercise, files] :
           entry.work.empty() ? SubmittedFiles() : folder.runs().work(entry.work)) {
        std::size_t room = CodeReader::max_work_bytes;
        for (const SubmittedFile& file : files) {
          if (const auto* source = std::get_if<submitted::Source>(&file.content)) {
            for (const SourceFile& each : source->files) {
              reader_.add({each, source->language, exercise}, entry.id + "/" + each.name,
                          work.files, room);
            }
          } else if (const auto* doubt = std::get_if<submitted::Undecided>(&file.content)) {
            reader_.leave_out(entry.id + "/" + exercise, say(doubt->why));
          } else if (std::holds_alternative<submitted::Executable>(file.content)) {
            reader_.leave_out(entry.id + "/" + file.file, say({"similar.no_text"}));
          }
        }
      }
    }
    return works;
  }

  /// Source files that lie loose each count as somebody's work, unless they are strays in a class.
  std::vector<Work> read_submissions(const fs::path& path, bool is_outside) {
    Cohort::Options options{is_outside ? "" : roster_, {origins_.page, origins_.path}};
    std::ranges::copy(origins_.ignored, std::back_inserter(options.ours));
    std::ranges::copy(origins_.against, std::back_inserter(options.ours));
    std::erase(options.ours, path);
    std::vector<Work> works;
    std::vector<Message> warnings;
    std::exception_ptr no_class;
    try {
      const Cohort cohort(path, Assignment(), options);
      warnings = cohort.warnings();
      for (const Submission& each : cohort.submissions()) {
        works.push_back({{{each.id, each.name, each.lms, each.group}},
                         each.inventory ? reader_.code_in(each.inventory->files) : CodeFiles()});
        if (!each.absent && works.back().files.empty()) {
          reader_.leave_out(each.id, say(each.problem.value_or(Message{"similar.no_code"})));
        }
      }
    } catch (const InputError&) {
      no_class = std::current_exception();
    }
    std::set<std::string> strays;
    for (const Message& warning : warnings) {
      if (cause_of(warning) == Cause::stray_file && is_code({warning.blanks.at("file")})) {
        strays.insert(warning.blanks.at("file"));
      }
    }
    if (!no_class && strays.size() <= (is_outside ? 0 : works.size())) {
      std::ranges::copy(warnings, std::back_inserter(found_.warnings));
      return works;
    }
    const intake::Inventory inventory = inventory_at(path, options.ours);
    std::set<std::string> ids;
    for (const intake::File& file : inventory.files) {
      if (is_code(file) && (no_class || strays.contains(file.origin))) {
        const std::string stem = fs::path(file.name).stem();
        works.push_back({{{ids.insert(stem).second ? stem : file.name}}, reader_.code_in({file})});
      }
    }
    if (no_class && (works.empty() || !options.roster.empty())) {
      std::rethrow_exception(no_class);
    }
    return works;
  }

  /// Outside code counts for the exercise that it answers or is named after, or else for all.
  bool is_for(const std::string& exercise, const CodeFile& file) const {
    const std::string named =
        file.exercise.empty() ? fs::path(file.name).stem().string() : file.exercise;
    return exercise.empty() || named == exercise || std::ranges::count(exercises_, named) == 0;
  }

  Corpus corpus_of(const std::string& exercise, const std::vector<Work>& works) const {
    Corpus corpus{exercise, {}, given_};
    std::multimap<std::string, std::size_t> groups;
    for (const Work& whole : works) {
      Work work{whole.owners, {}, whole.run, whole.is_outside};
      std::ranges::copy_if(whole.files, std::back_inserter(work.files), [&](const CodeFile& file) {
        return is_for(exercise, file) && !is_untouched_starter(file.text);
      });
      const auto [first, end] = groups.equal_range(work.group());
      const auto twin = std::find_if(first, end, [&](const auto& member) {
        return std::ranges::equal(corpus.works[member.second].files, work.files, {},
                                  &CodeFile::text, &CodeFile::text);
      });
      if (twin != end) {
        corpus.works[twin->second].owners.push_back(work.owners.front());
      } else if (!work.files.empty()) {
        if (!work.group().empty()) {
          groups.emplace(work.group(), corpus.works.size());
        }
        corpus.works.push_back(std::move(work));
      }
    }
    return corpus;
  }

  const Origins& origins_;
  fs::path roster_ = origins_.roster;
  std::vector<std::string> exercises_;
  CodeFiles given_;
  CollectedCode found_;
  CodeReader reader_{found_.warnings};
};

}  // namespace

std::string Work::label() const {
  std::vector<std::string> labels(owners.size());
  std::ranges::transform(owners, labels.begin(), &StudentIdentity::label);
  return join(labels, " + ");
}

bool holds_results(const fs::path& path) {
  return is_there(path / "evidence" / "runs") || is_there(path / "evidence" / ledger_file);
}

CollectedCode collect(const Origins& origins) {
  return Collector(origins).run();
}

}  // namespace grader::similar
