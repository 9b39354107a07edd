#include "grader/tools/selfcheck/given.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "grader/assignment/fields.hpp"
#include "grader/syntax/python/mentions.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::selfcheck {
namespace {

/// The start of a file, which is all that is searched for the names of other files.
std::string start_of(const fs::path& file) {
  std::string bytes(std::size_t{64} << 10, '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

/// Code is hashed as text, since import may have changed its encoding or its line ends.
std::string digest_of(const fs::path& file) {
  return is_header(file) || language_of_source(file) ? sha256(decode_text(read_file(file)))
                                                     : sha256_of_files({file});
}

bool is_named_in(const std::string& text, const fs::path& name) {
  return mentions(text, (name.extension() == ".py" ? name.stem() : name.filename()).string());
}

/// Whether a file is clutter, such as an editor's backup or anything in .git.
bool is_litter(const fs::path& name) {
  return std::ranges::any_of(name, [](const std::string& piece) {
    return piece.starts_with('.') || piece.ends_with('~') || piece.ends_with(".bak");
  });
}

/// Works out which given files the public steps name, and which the hidden steps name.
class Naming {
 public:
  Naming(const Assignment& assignment, const PublicCases& cases, const PackDraft& draft)
      : files_(assignment.given_files) {
    std::set<const Step*> kept;
    for (const auto& [each, selection] : cases.selections) {
      for (const std::size_t index : selection.kept) {
        kept.insert(&each->steps[index]);
      }
      note(join(each->imports, "\n"), in_public_);
    }
    for (const Step& step : assignment.all_steps()) {
      note(step, kept.contains(&step) ? in_public_ : in_hidden_);
    }
    for (const fs::path& text : cases.texts) {
      note(start_of(draft.folder() / text), in_public_);
    }
    for (const SourceFile& header : assignment.given) {
      note(header.text, in_public_);
    }
    follow_code(in_public_);
    follow_code(in_hidden_);
  }

  bool is_only_hidden(const fs::path& name) const {
    return in_hidden_.contains(name) && !in_public_.contains(name);
  }

 private:
  void note(const std::string& text, std::set<fs::path>& named) const {
    for (const GivenFile& file : files_) {
      if (is_named_in(text, file.name)) {
        named.insert(file.name);
      }
    }
  }

  void note(const Step& step, std::set<fs::path>& named) const {
    note(step.source, named);
    if (step.standalone && !files_.empty()) {
      note(join(step.standalone->arguments, " ") + "\n" + start_of(step.standalone->input), named);
    }
  }

  /// Adds the files that the named source files name in turn, as by importing or opening them.
  void follow_code(std::set<fs::path>& named) const {
    for (std::size_t known = 0; known != named.size();) {
      known = named.size();
      for (const auto& [name, path] : files_) {
        if (named.contains(name) && language_of_source(name)) {
          note(start_of(path), named);
        }
      }
    }
  }

  const std::vector<GivenFile>& files_;
  std::set<fs::path> in_public_;
  std::set<fs::path> in_hidden_;
};

}  // namespace

Secrets::Secrets(const Assignment& assignment, const PublicCases& cases) {
  for (const fs::path& source : cases.sources) {
    add(source, "a text that checks were imported from");
  }
  for (const Case& each : assignment.cases) {
    add(assignment.folder / each.file, "a case file");
  }
  add(assignment.folder / "audit.json",
      "the list of equivalent mutants, which quotes the reference");
  for (const Exercise& exercise : assignment.exercises) {
    if (assignment.reference && fs::is_directory(*assignment.reference)) {
      add_reference(exercise, *assignment.reference);
    }
  }
  std::set<fs::path> hidden;
  std::set<std::string> shown;
  for (const Case& each : assignment.cases) {
    if (const Step* first = each.steps.empty() ? nullptr : each.steps.data();
        first != nullptr && first->is_in_code()) {
      for (const fs::path& file : first->standalone->data_files) {
        if (first->hidden) {
          hidden.insert(file);
        } else {
          shown.insert(digest_of(file));
        }
      }
    }
  }
  for (const fs::path& file : hidden) {
    if (!shown.contains(digest_of(file))) {
      add(file, "a file of a hidden suite");
    }
  }
}

/// Some of a project's starter files may be as the reference has them, but not all.
void Secrets::add_reference(const Exercise& exercise, const fs::path& folder) {
  const std::vector<std::string> names = exercise.possible_files();
  std::vector<fs::path> changed;
  std::vector<fs::path> unchanged;
  for (const GivenFile& file : files_at(folder)) {
    const auto is_its_starter = [&](const GivenFile& starter) {
      return starter.name.filename() == file.name.filename() &&
             digest_of(starter.path) == digest_of(file.path);
    };
    if (std::ranges::count(names, file.name.filename().string()) > 0) {
      (std::ranges::any_of(exercise.starter, is_its_starter) ? unchanged : changed)
          .push_back(file.path);
    }
  }
  for (const fs::path& file : changed.empty() ? unchanged : changed) {
    add(file, "the reference");
  }
  for (const fs::path& file : changed.empty() ? changed : unchanged) {
    unchanged_.insert(file.filename());
  }
}

void Secrets::add(const fs::path& file, const std::string& what) {
  if (fs::is_regular_file(file)) {
    by_hash_[digest_of(file)] = what;
  }
}

std::string Secrets::identify(const fs::path& file) const {
  const auto found = by_hash_.find(digest_of(file));
  return found == by_hash_.end() ? "" : found->second;
}

std::vector<fs::path> add_given_files(const Assignment& assignment, const PublicCases& cases,
                                      const Secrets& secrets, const std::vector<fs::path>& chosen,
                                      PackDraft& draft) {
  const fs::path folder = assignment.folder / "given";
  const Naming naming(assignment, cases, draft);
  const auto objection = [&](const GivenFile& file) -> std::string {
    if (const std::string secret = secrets.identify(file.path); !secret.empty()) {
      return "it is " + secret;
    }
    if (assignment.reference && is_within(*assignment.reference, folder) &&
        is_within(file.path, *assignment.reference)) {
      return "it is in the reference's folder";
    }
    if (const Exercise* named = assignment.find_exercise(file.name.stem());
        language_of_source(file.name) && named != nullptr && !named->needs_listed_files) {
      return "it has the name of a file that students write";
    }
    const auto is_it = [&](const fs::path& path) { return fs::equivalent(path, file.path); };
    return naming.is_only_hidden(file.name) && std::ranges::none_of(chosen, is_it)
               ? "only hidden checks name it; --with adds it"
               : "";
  };

  std::vector<GivenFile> files;
  for (const SourceFile& header : assignment.given) {
    files.push_back({header.name, folder / header.name});
  }
  files.insert(files.end(), assignment.given_files.begin(), assignment.given_files.end());
  std::vector<fs::path> added;
  for (const GivenFile& file : files) {
    if (is_litter(file.name)) {
      continue;
    }
    if (const std::string why = objection(file); !why.empty()) {
      draft.warn(fmt::format("{}: left out, since {}", (folder / file.name).string(), why));
      continue;
    }
    draft.copy("given" / file.name, file.path);
    draft.copy(file.name, file.path);
    added.push_back(file.name);
  }
  return added;
}

}  // namespace grader::selfcheck
