#include "grader/starters/definitions.hpp"

#include <algorithm>
#include <set>

#include "grader/syntax/cpp/outline.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/syntax/python/mentions.hpp"

namespace grader::starters {
namespace {

class Planner {
 public:
  Planner(const Exercise& exercise, const Assignment& assignment)
      : exercise_(exercise), assignment_(assignment) {}

  Definitions plan() && {
    for (const Declaration& declared : exercise_.interface) {
      add_class(declared.owner);
    }
    definitions_.functions = overloads_of("", Declaration::Kind::function);
    return std::move(definitions_);
  }

 private:
  std::vector<Overloads> overloads_of(const std::string& owner, Declaration::Kind kind) const {
    std::vector<Overloads> found;
    for (const Declaration& declared : exercise_.interface) {
      const Overloads all = exercise_.signatures(declared.full_name());
      if (declared.owner == owner && declared.kind == kind && !declared.given &&
          all.front() == &declared) {
        found.push_back(all);
      }
    }
    return found;
  }

  std::string base_of(const std::string& name) const {
    for (const Part& part : assignment_.parts) {
      for (const Rule& rule : part.rules) {
        if (part.exercise == exercise_.name && part.owns(name) &&
            rule.kind == Rule::Kind::inherits && rule.base != name) {
          return rule.base;
        }
      }
    }
    return "";
  }

  /// Whether `base` has the member. Redeclaring it would hide that one, which confuses beginners.
  bool has_member(const std::string& base, const Declaration& member) const {
    if (!exercise_.signatures(base + "." + member.name).empty()) {
      return true;
    }
    const std::string name = cpp_uses(member).front().name;
    return std::ranges::any_of(assignment_.given, [&](const SourceFile& header) {
      return std::ranges::any_of(outline(header.text), [&](const Item& item) {
        const auto text = item.text_in(header.text);
        return item.owner == base &&
               (item.kind == Item::Kind::function ? item.name == name : mentions(text, name));
      });
    });
  }

  bool shares_constructors(const std::string& name, const std::string& base) const {
    const Overloads theirs = exercise_.signatures(base + ".__init__");
    const auto is_theirs = [&](const Declaration* own) {
      return std::ranges::any_of(theirs, [&](const Declaration* other) {
        return std::ranges::equal(own->parameters, other->parameters, {}, &Parameter::type,
                                  &Parameter::type);
      });
    };
    return theirs.empty() ||
           std::ranges::all_of(exercise_.signatures(name + ".__init__"), is_theirs);
  }

  /// Adds a class, after adding its base and the classes that its members mention.
  void add_class(const std::string& name) {
    const bool is_students = std::ranges::any_of(exercise_.interface, [&](const Declaration& each) {
      return each.owner == name && !each.given;
    });
    if (name.empty() || !is_students || !seen_.insert(name).second) {
      return;
    }
    Definitions::Class added{name, base_of(name)};
    add_class(added.base);
    added.inherits_constructors = !added.base.empty() && shares_constructors(name, added.base);
    for (const Declaration::Kind kind : {Declaration::Kind::constructor,
                                         Declaration::Kind::attribute, Declaration::Kind::method}) {
      for (const Overloads& member : overloads_of(name, kind)) {
        add_classes_named_by(member);
        if (kind == Declaration::Kind::constructor && added.inherits_constructors) {
          continue;
        }
        if (kind != Declaration::Kind::constructor && !added.base.empty() &&
            has_member(added.base, *member.front())) {
          added.inherited.push_back(member.front()->name);
        } else {
          added.members.push_back(member);
        }
      }
    }
    definitions_.classes.push_back(std::move(added));
  }

  void add_classes_named_by(const Overloads& member) {
    for (const Declaration* signature : member) {
      for (const Declaration& other : exercise_.interface) {
        if (!other.owner.empty() && signature->mentions(other.owner) &&
            base_of(other.owner) != signature->owner) {
          add_class(other.owner);
        }
      }
    }
  }

  const Exercise& exercise_;
  const Assignment& assignment_;
  std::set<std::string> seen_;
  Definitions definitions_;
};

}  // namespace

Definitions definitions_of(const Exercise& exercise, const Assignment& assignment) {
  return Planner(exercise, assignment).plan();
}

}  // namespace grader::starters
