#include "grader/tools/audit/solution.hpp"

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/judge/recording.hpp"
#include "grader/util/errors.hpp"

namespace grader::audit {

const submitted::Source* Solution::find(const std::string& exercise) const {
  const auto found = sources.find(exercise);
  return found == sources.end() ? nullptr : &found->second;
}

Submission Solution::as_submission(const Assignment& assignment) const {
  Submission submission{.id = "audit"};
  for (const Exercise& exercise : assignment.exercises) {
    const submitted::Source* source = find(exercise.name);
    submission.kept[exercise.name] = {
        source == nullptr ? SubmittedFile{} : SubmittedFile{*source, source->files.front().name}};
  }
  return submission;
}

ReferenceSolutions ReferenceSolutions::of(const Assignment& assignment) {
  if (!assignment.reference) {
    return {};
  }
  const Submission reference = reference_of(assignment);
  ReferenceSolutions found;
  bool differ = false;
  for (const Exercise& exercise : assignment.exercises) {
    std::map<Language, submitted::Source> versions;
    for (const SubmittedFile& submitted_file : read_submitted(reference, exercise, assignment)) {
      if (const auto* source = std::get_if<submitted::Source>(&submitted_file.content)) {
        versions.emplace(source->language, *source);
      } else if (const auto* undecided =
                     std::get_if<submitted::Undecided>(&submitted_file.content)) {
        throw InputError(*assignment.reference, say(undecided->why));
      }
    }
    if (!versions.empty()) {
      const auto untranslated = std::ranges::find_if(
          versions, [](const auto& each) { return each.first->runs_doctests; });
      const bool has_untranslated = untranslated != versions.end();
      found.main.sources[exercise.name] = versions.begin()->second;
      found.second.sources[exercise.name] =
          has_untranslated ? untranslated->second : versions.begin()->second;
      differ |= has_untranslated && versions.size() > 1;
    }
  }
  return differ ? found : ReferenceSolutions{found.main};
}

bool ReferenceSolutions::has_both(const std::string& exercise) const {
  const submitted::Source* other = second.find(exercise);
  return other != nullptr && other->language != main.find(exercise)->language;
}

bool is_marked(const Part& part) {
  return !part.manual && part.points != Decimal{};
}

}  // namespace grader::audit
