#include "grader/intake/enrolment.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "grader/intake/inventory.hpp"
#include "grader/intake/person_names.hpp"
#include "grader/outcome/cause.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

using People = std::set<std::size_t>;

/// Finds people by name, even if a file system or an LMS has removed punctuation from the name.
class PeopleByName {
 public:
  void add(const std::string& key, std::size_t person) {
    if (!bare(key).empty()) {
      near_[folded(key)].insert(person);
      loose_[bare(key)].insert(person);
    }
  }

  People find(const std::string& key) const {
    if (const auto found = near_.find(folded(key)); found != near_.end()) {
      return found->second;
    }
    const auto found = loose_.find(bare(key));
    return found == loose_.end() ? People() : found->second;
  }

 private:
  static std::string bare(const std::string& key) {
    std::string letters = folded(without_zero_decimals(key));  // Or 1.0 would be taken for 10.
    std::erase_if(letters, std::not_fn(is_name_letter));
    return letters;
  }

  std::map<std::string, People> near_;
  std::map<std::string, People> loose_;
};

bool share_a_word(std::string one, std::string other) {
  for (std::string* name : {&one, &other}) {
    std::erase(*name, ',');
    *name = folded(*name);
  }
  const auto words = split(one, ' ');
  const auto others = split(other, ' ');
  return std::ranges::find_first_of(words, others) != words.end();
}

/// An id's runs of digits, with a space between them. Empty if it has letters or over five digits.
std::string short_number_in(const std::string& id) {
  std::string number = folded(without_zero_decimals(id));
  std::ranges::replace_if(number, std::not_fn(is_name_letter), ' ');
  const bool is_short = number.find_first_not_of("0123456789 ") == std::string::npos &&
                        std::ranges::count_if(number, is_name_letter) <= 5;
  return is_short ? folded(number) : "";
}

/// Whether a folder fits a person only because punctuation splits a short number in another place,
/// as 11 fits 1.1. Those may well be two students.
bool is_other_number(const std::string& folder, const Person& person) {
  const std::string number = short_number_in(folder);
  std::set<std::string> numbers = {short_number_in(person.id)};
  std::ranges::transform(person.keys, std::inserter(numbers, numbers.end()), short_number_in);
  const auto digits = [](std::string text) {
    std::erase(text, ' ');
    return text;
  };
  return !numbers.contains(number) && std::ranges::count(numbers, digits(number), digits) > 0;
}

Lms lms_of(const Roster& roster) {
  return roster.kind == Roster::Kind::moodle   ? Lms::moodle
         : roster.kind == Roster::Kind::canvas ? Lms::canvas
                                               : Lms::none;
}

/// Detects blind marking in any language: every submission then has the same name.
bool is_blind(const std::vector<Submission>& works) {
  return works.size() > 1 &&
         std::ranges::count(works, works.front().name, &Submission::name) == std::ssize(works);
}

/// The people a submission may belong to. The kinds of match are listed strongest first.
struct Claim {
  enum class Kind { id, name, group };
  Kind kind = Kind::name;
  People people;
};

/// A submission that may belong to a given person.
struct Offer {
  Claim::Kind kind;
  const Submission* work;
  bool is_doubtful;  ///< It may just as well belong to someone else.
};

class Enrolment {
 public:
  Enrolment(const std::vector<Submission>& works, const Roster& roster)
      : works_(works),
        people_(roster.people),
        roster_(roster),
        lms_(lms_of(roster)),
        is_blind_(is_blind(works)) {
    for (std::size_t i = 0; i < people_.size(); ++i) {
      ids_[people_[i].id] = i;
      keys_.add(people_[i].id, i);
      for (const std::string& key : people_[i].keys) {
        keys_.add(key, i);
      }
      groups_.add(people_[i].group, i);
      has_groups_ = has_groups_ || !people_[i].group.empty();
    }
    for (const Submission& work : works) {
      for (auto at = work.id.find('-'); at != std::string::npos; at = work.id.find('-', at + 1)) {
        ++prefixes_[work.id.substr(0, at)];
      }
    }
  }

  std::vector<Submission> run() && {
    std::vector<std::vector<Offer>> offers(people_.size());
    for (const Submission& work : works_) {
      const Claim claim = claim_of(work);
      const bool is_by_folder = work.lms == Lms::none && claim.kind == Claim::Kind::name;
      const bool fits_several = is_shared(claim);
      for (const std::size_t person : claim.people) {
        offers[person].push_back(
            {claim.kind, &work,
             fits_several || (is_by_folder && is_other_number(work.id, people_[person]))});
      }
      if (claim.kind != Claim::Kind::group && is_canvas_groups(work)) {
        unknown_group_ = &work;
      }
    }
    std::vector<Submission> all;
    for (std::size_t i = 0; i < people_.size(); ++i) {
      all.push_back(submission_of(people_[i], offers[i]));
    }
    for (const Submission& work : works_) {
      if (!owned_.contains(&work)) {
        all.push_back(unlisted(work));
      }
    }
    return all;
  }

 private:
  /// Whether the claim matches namesakes, or two groups whose names differ only in punctuation.
  bool is_shared(const Claim& claim) const {
    return std::ranges::any_of(claim.people, [&](std::size_t person) {
      const std::size_t first = *claim.people.begin();
      return claim.kind == Claim::Kind::group ? people_[person].group != people_[first].group
                                              : person != first;
    });
  }

  Claim claim_of(const Submission& work) const {
    const auto numbered = ids_.find(work.id);
    const People by_id = numbered == ids_.end() ? People() : People{numbered->second};
    if (work.lms == Lms::none) {
      return by_id.empty() ? claim_of_folder(work.id) : claim_of_id(numbered->second);
    }
    if (People members = groups_.find(work.name); !members.empty()) {
      return {Claim::Kind::group, std::move(members)};
    }
    if (!by_id.empty() && is_canvas_groups(work)) {
      if (People members = groups_.find(people_[numbered->second].group); !members.empty()) {
        return {Claim::Kind::group, std::move(members)};
      }
    }
    if (work.lms == lms_) {
      return {Claim::Kind::id,
              by_id.empty() || may_be_theirs(work, people_[numbered->second]) ? by_id : People()};
    }
    // The roster is not from this LMS, so its ids may match by chance. A name counts for more.
    const People by_name = keys_.find(work.name);
    const bool by_number = lms_ == Lms::none && !by_id.empty() &&
                           (by_name.empty() || by_name.contains(numbered->second));
    return by_number ? Claim{Claim::Kind::id, by_id} : Claim{Claim::Kind::name, by_name};
  }

  /// Detects a group's work: Canvas gives it the group's name and one member's number.
  bool is_canvas_groups(const Submission& work) const {
    const auto numbered = ids_.find(work.id);
    return work.lms == Lms::canvas && lms_ == Lms::canvas && numbered != ids_.end() &&
           !is_canvas_name_of(work.name, people_[numbered->second].name);
  }

  /// Matches a folder named with a person's id, which may also be another person's number or login.
  Claim claim_of_id(std::size_t owner) const {
    const std::string& id = people_[owner].id;
    People people = keys_.find(id);
    std::erase_if(people, [&](std::size_t other) {
      return std::ranges::count(people_[other].keys, id) == 0;
    });
    people.insert(owner);
    return {people.size() == 1 ? Claim::Kind::id : Claim::Kind::name, people};
  }

  /// Whether the download gives the person's number to someone else. That happens when the roster
  /// is from another assignment, since Moodle numbers the participants anew for each one.
  bool is_anothers(const Submission& work, const Person& person) const {
    if (work.lms == Lms::none || is_blind_ || is_anonymous(work.name) ||
        is_anonymous(person.name) || is_same_name(work.name, person.name)) {
      return false;
    }
    if (std::ranges::any_of(keys_.find(work.name), [&](std::size_t other) {
          return is_same_name(work.name, people_[other].name);
        })) {
      return true;
    }
    return !names_agree(work.name, person.name) &&
           (work.lms != Lms::canvas || !has_word_of(work.name, person.name));
  }

  /// Whether a match by number can be trusted. In a Moodle group assignment the number is the
  /// group's. Old Moodles instead give each member a folder, named after the group and the member.
  bool may_be_theirs(const Submission& work, const Person& person) const {
    return !has_groups_ || work.lms != Lms::moodle || share_a_word(work.name, person.name) ||
           (!person.group.empty() && folded(work.name).starts_with(folded(person.group) + " "));
  }

  /// Also tries `folder` without the assignment's name, which GitHub Classroom puts in front.
  Claim claim_of_folder(const std::string& folder) const {
    for (std::size_t start = 0;;) {
      const std::string name = folder.substr(start);
      if (People people = keys_.find(name); !people.empty()) {
        return {Claim::Kind::name, std::move(people)};
      }
      if (People members = groups_.find(name); !members.empty()) {
        return {Claim::Kind::group, std::move(members)};
      }
      const auto dash = folder.find('-', start);
      if (dash == std::string::npos || !is_common(folder.substr(0, dash))) {
        return {};
      }
      start = dash + 1;
    }
  }

  bool is_common(const std::string& prefix) const {
    const std::size_t count = prefixes_.at(prefix);
    return 2 * count > works_.size() && (count > 1 || roster_.kind == Roster::Kind::classroom);
  }

  Submission submission_of(const Person& person, std::vector<Offer>& offers) {
    Submission theirs{.id = person.id, .inventory = std::make_shared<Inventory>()};
    std::ranges::stable_sort(offers, {}, &Offer::kind);
    if (!offers.empty() && !offers.front().is_doubtful &&
        (offers.size() == 1 || offers[1].kind != offers.front().kind)) {
      const Submission& work = *offers.front().work;
      if (offers.front().kind == Claim::Kind::id && is_anothers(work, person)) {
        theirs.problem = {"intake.other_owner", {{"owner", work.name}, {"id", unlisted_id(work)}}};
      } else {
        theirs = adopt(person, offers.front());
      }
    } else if (!offers.empty()) {
      std::vector<std::string> ids;
      std::ranges::transform(offers, std::back_inserter(ids),
                             [&](const Offer& offer) { return unlisted_id(*offer.work); });
      theirs.problem = {"intake.unclear_owner", {{"ids", join(ids, ", ")}}};
    } else if (unknown_group_ != nullptr && person.group.empty()) {
      theirs.problem = {"intake.unknown_group", {{"owner", unknown_group_->name}}};
    }
    theirs.lms = theirs.id == person.id && lms_ != Lms::none ? lms_ : theirs.lms;
    theirs.name = person.name.empty() && theirs.group.empty() ? theirs.name : person.name;
    return theirs;
  }

  Submission adopt(const Person& person, const Offer& offer) {
    owned_.insert(offer.work);
    Submission theirs = *offer.work;
    if (offer.kind == Claim::Kind::group) {
      theirs.id = person.id;
      theirs.lms = Lms::none;
      theirs.group = person.group;
      theirs.notes.push_back({"intake.group", {{"group", person.group}}});
    } else if (offer.kind == Claim::Kind::name && lms_ != Lms::none) {
      // Use the roster's id, since the LMS accepts a mark only under its own number.
      theirs.notes.push_back({"intake.by_name", {{"folder", std::exchange(theirs.id, person.id)}}});
    }
    return theirs;
  }

  /// Adds a suffix to an id that is on the roster, so the work is not taken for that person's.
  std::string unlisted_id(const Submission& work) const {
    return ids_.contains(work.id) ? work.id + "-unlisted" : work.id;
  }

  Submission unlisted(Submission work) const {
    if (ids_.contains(work.id)) {
      work.id = unlisted_id(work);
      work.lms = Lms::none;
    }
    work.notes.push_back({"intake.unlisted"});
    return work;
  }

  const std::vector<Submission>& works_;
  const std::vector<Person>& people_;
  const Roster& roster_;
  Lms lms_;
  bool is_blind_;
  bool has_groups_ = false;
  const Submission* unknown_group_ = nullptr;  ///< Work of a group that the roster lacks.
  std::map<std::string, std::size_t> ids_;
  PeopleByName keys_;
  PeopleByName groups_;
  std::map<std::string, std::size_t> prefixes_;
  std::set<const Submission*> owned_;
};

}  // namespace

std::vector<Submission> enrol(const std::vector<Submission>& works, const Roster& roster) {
  return Enrolment(works, roster).run();
}

bool is_unlisted(const Submission& enrolled) {
  return has_cause(enrolled.notes, Cause::unlisted);
}

bool may_be_in_group(const std::optional<Message>& problem) {
  return cause_of(problem) == Cause::unknown_group;
}

}  // namespace grader::intake
