#include "grader/tools/selfcheck/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/syntax/python/mentions.hpp"
#include "grader/tools/selfcheck/passage.hpp"
#include "grader/util/errors.hpp"

namespace grader::selfcheck {
namespace {

using Names = std::set<std::string>;

bool is_hidden(const Step& step) {
  return step.hidden || has_hiding_comment(step.source);
}

bool overlap(const Names& some, const Names& others) {
  return std::ranges::any_of(some, [&](const std::string& name) { return others.contains(name); });
}

/// Follows a case's values back to the steps that made them.
class Ancestry {
 public:
  Ancestry(const Case& of, const Assignment& assignment) : case_(of), assignment_(assignment) {
    for (const Step& step : of.steps) {
      const Mentions& found = mentions_.emplace_back(mentions_in(step.source));
      variables_.insert(found.assigned.begin(), found.assigned.end());
    }
  }

  bool is_import(std::size_t index) const { return mentions_[index].is_import; }

  /// Returns `wanted` and the steps they depend on. Hidden steps outside `wanted` are not followed.
  Indices of(Indices wanted) const {
    Names live;
    Indices needed;
    Indices earlier;
    for (std::size_t index = case_.steps.size(); index-- > 0;) {
      const Step& step = case_.steps[index];
      if (earlier.contains(index)) {
        earlier.insert(step.after.begin(), step.after.end());
      }
      const bool leads_there = needed.contains(index) ||
                               (earlier.contains(index) && !is_inert(index)) ||
                               (!step.is_check && bears_on(index, live));
      if (!wanted.contains(index) && (is_hidden(step) || !leads_there)) {
        continue;
      }
      wanted.insert(index);
      needed.insert(step.needs.begin(), step.needs.end());
      earlier.insert(step.after.begin(), step.after.end());
      std::erase_if(live,
                    [&](const auto& name) { return mentions_[index].assigned.contains(name); });
      live.insert(mentions_[index].used.begin(), mentions_[index].used.end());
    }
    return wanted;
  }

 private:
  bool is_inert(std::size_t index) const {
    return changes_nothing(case_.steps[index], assignment_) &&
           !variables_.contains(mentions_[index].receiver);
  }

  bool bears_on(std::size_t index, const Names& live) const {
    const Mentions& step = mentions_[index];
    if (!step.assigned.empty()) {
      return overlap(step.assigned, live);
    }
    if (!case_.steps[index].part.empty()) {
      return false;  // `needs` and `after` already cover what a student's code may change.
    }
    if (variables_.contains(step.receiver)) {
      return live.contains(step.receiver);
    }
    return live.contains(step.receiver) || std::ranges::any_of(step.names, [&](const auto& name) {
             return variables_.contains(name) && live.contains(name);
           });
  }

  const Case& case_;
  const Assignment& assignment_;
  std::vector<Mentions> mentions_;
  Names variables_;
};

Indices checks_of(const Case& of, bool hidden) {
  Indices found;
  for (const Step& step : of.steps) {
    if (hidden ? is_hidden(step) : step.is_check && !is_hidden(step)) {
      found.insert(index_of(of, step));
    }
  }
  return found;
}

/// Whether the next check after `index` is public or, if none follows, the case's last check is.
bool is_among_public(std::size_t index, const Indices& shown, const Indices& hidden) {
  Indices all = shown;
  all.insert(hidden.begin(), hidden.end());
  const auto next = all.upper_bound(index);
  return all.empty() || shown.contains(next == all.end() ? *all.rbegin() : *next);
}

}  // namespace

bool changes_nothing(const Step& step, const Assignment& assignment) {
  const auto may_change = [](const Parameter& parameter) {
    return parameter.inout || parameter.type.involves(Type::Kind::iterator) ||
           parameter.type.involves(Type::Kind::object);
  };
  const auto is_pure = [&](const steps::Callee& callee) {
    const Exercise* exercise = assignment.find_exercise(callee.exercise);
    return exercise != nullptr &&
           std::ranges::all_of(exercise->interface, [&](const Declaration& declared) {
             return declared.subject() != callee.name ||
                    (declared.owner.empty() &&
                     std::ranges::none_of(declared.parameters, may_change));
           });
  };
  return step.code && !step.code->callees.empty() &&
         std::ranges::all_of(step.code->callees, is_pure);
}

KeptSteps select_steps(const Case& of, const Assignment& assignment,
                       const std::function<bool(const Step&)>& is_shown) {
  const Ancestry ancestry(of, assignment);
  const Indices shown = checks_of(of, false);
  const Indices hidden = checks_of(of, true);
  const Indices secret = ancestry.of(hidden);
  const Indices needed = ancestry.of(shown);
  const auto is_private = [&](std::size_t index) {
    return !needed.contains(index) && (secret.contains(index) || !is_shown(of.steps[index]));
  };
  KeptSteps selection{needed};
  for (std::size_t index = 0; index < of.steps.size(); ++index) {
    if (ancestry.is_import(index)) {
      if (!hidden.contains(index)) {
        selection.kept.insert(index);
      }
    } else if (!needed.contains(index) && is_among_public(index, shown, hidden)) {
      const Indices with = ancestry.of({index});
      const auto is_lost = [&](std::size_t each) { return hidden.contains(each); };
      if (std::ranges::none_of(with, is_private) &&
          std::ranges::none_of(inputs_of(of, index), is_lost)) {
        selection.kept.insert(with.begin(), with.end());
      }
    }
  }
  for (const std::size_t index : selection.kept) {
    const Step& user = of.steps[index];
    for (const std::size_t earlier : user.needs) {
      if (!selection.kept.contains(earlier)) {
        refuse_dependence(of, user, of.steps[earlier]);
      }
    }
    for (const std::size_t earlier : user.after) {
      if (!selection.kept.contains(earlier)) {
        selection.cuts.push_back({&of.steps[earlier], &user});
      }
    }
  }
  return selection;
}

Indices kept_before(const Case& of, const Step& step, const Indices& kept) {
  Indices found(step.after.begin(), step.after.end());
  for (auto at = found.end(); at != found.begin();) {
    if (const Step& earlier = of.steps[*--at]; !kept.contains(*at)) {
      found.insert(earlier.needs.begin(), earlier.needs.end());
      found.insert(earlier.after.begin(), earlier.after.end());
    }
  }
  std::erase_if(found, [&](std::size_t index) {
    return !kept.contains(index) || std::ranges::count(step.needs, index) > 0;
  });
  return found;
}

void refuse_dependence(const Case& of, const Step& user, const Step& hidden) {
  throw InputError(of.source, user.line,
                   fmt::format("this public example depends on the hidden one at line {}, which "
                               "cannot go in a pack; hide both or neither, or give this one values "
                               "of its own",
                               hidden.line));
}

}  // namespace grader::selfcheck
