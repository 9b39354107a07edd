#include "grader/lang/cpp/build/trace_plan.hpp"

#include <algorithm>

#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// `sort` matches std::sort, std::ranges::sort and std::list::sort; `std::sort` only the first.
bool is_named(const Symbol& symbol, const std::string& rule_name) {
  std::vector<std::string_view> wanted = split(rule_name, ':');
  std::erase(wanted, "");
  if (symbol.is_local() || symbol.mangled.find(wanted.back()) == std::string::npos) {
    return false;
  }
  auto path = symbol.path();
  // numeric_limits<int>::max() is a constant, and not what anyone means by `max`.
  if (std::ranges::count(path, "numeric_limits") > std::ranges::count(wanted, "numeric_limits")) {
    return false;
  }
  if (!symbol.is_defined && path.size() == 1) {
    path.insert(path.begin(), "std");  // The C library's functions are also std's.
  }
  return path.size() >= wanted.size() && std::equal(wanted.rbegin(), wanted.rend(), path.rbegin());
}

/// Text that any definition of the function must contain. An operator's sign may be spaced freely.
std::string spelling_of(const std::string& function) {
  const std::string name = function.substr(function.rfind(':') + 1);
  return name.starts_with("operator") ? "operator" : name;
}

/// Tells the student's functions from those of the library, the harness and the given headers.
class Authorship {
 public:
  Authorship(const Exercise& exercise, const std::vector<SourceFile>& given) {
    std::set<std::string> defined;
    for (const auto& header : given) {
      for (const Item& item : outline(header.text)) {
        const bool is_definition =
            item.kind == Item::Kind::function || item.kind == Item::Kind::type;
        (is_definition ? defined : only_declared_).insert(item.name);
        if (is_definition && item.owner.empty()) {
          given_.insert(item.name);
        }
      }
      add_namespaces(tokenize(header.text));
    }
    std::erase_if(only_declared_, [&](const std::string& name) { return defined.contains(name); });
    for (const Declaration& declared : exercise.interface) {
      if (!declared.given) {
        given_.erase(declared.subject());
        const std::string name_space = exercise.namespace_of(declared.subject());
        for (const std::string_view name : split(name_space, ':')) {
          shared_namespaces_.emplace(name);
        }
      }
    }
  }

  bool is_students(const Symbol& symbol) const {
    if (symbol.is_reserved()) {
      return false;
    }
    const auto path = symbol.path();
    const auto outermost = std::ranges::find_if(
        path, [&](const std::string& name) { return !shared_namespaces_.contains(name); });
    return outermost == path.end() || !given_.contains(*outermost) ||
           only_declared_.contains(path.back());
  }

 private:
  void add_namespaces(const std::vector<Token>& tokens) {
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
      if (tokens[at].text == "namespace" && tokens[at + 2].text != ";") {
        given_.emplace(tokens[at + 1].text);
      }
    }
  }

  std::set<std::string> given_;              ///< The outermost names in the given headers.
  std::set<std::string> only_declared_;      ///< Names they leave for the student to define.
  std::set<std::string> shared_namespaces_;  ///< Those that the student writes in too.
};

}  // namespace

RuleNeeds RuleNeeds::of(const Exercise& exercise, const Assignment& assignment) {
  RuleNeeds needs;
  for (const Part& part : assignment.parts) {
    for (const Rule& rule : part.rules) {
      if (part.exercise != exercise.name) {
        continue;
      }
      needs.recursion |= rule.kind == Rule::Kind::recursive;
      (rule.kind == Rule::Kind::calls ? needs.called : needs.forbidden)
          .insert(rule.functions.begin(), rule.functions.end());
      for (const auto& subject : part.covers) {
        const std::pair pair(subject, rule.base);
        if (rule.kind == Rule::Kind::inherits && exercise.signatures(subject).empty() &&
            std::ranges::find(needs.bases, pair) == needs.bases.end()) {
          needs.bases.push_back(pair);
        }
      }
    }
  }
  return needs;
}

std::set<std::string> RuleNeeds::named() const {
  std::set<std::string> names = called;
  names.insert(forbidden.begin(), forbidden.end());
  return names;
}

bool RuleNeeds::traces_library(const Exercise& exercise) const {
  return !std::ranges::all_of(named(), [&](const auto& name) { return exercise.declares(name); });
}

std::vector<std::string> RuleNeeds::flags(const Exercise& exercise) const {
  if (!tracing()) {
    return {};
  }
  // GCC's intrinsics have no address to report. Exclude them by file name, since their folder may
  // hold the C++ library as well.
  std::vector<std::string> flags = {
      "-finstrument-functions",
      std::string(
          "-finstrument-functions-exclude-file-list=/grader/harness/,intrin.h,/mm3dnow.h,/arm_") +
          (traces_library(exercise) ? "" : ",/include/c++/")};
  // Otherwise GCC would inline a call to abs or memcpy, and the call could not be traced.
  for (const auto& name : named()) {
    flags.push_back("-fno-builtin-" + name.substr(name.rfind(':') + 1));
  }
  return flags;
}

std::vector<std::string> trace_only(const std::set<std::string>& functions,
                                    const std::vector<fs::path>& folders) {
  std::set<std::string> spared;
  for (const fs::path& folder : folders) {
    std::error_code absent;
    if (!fs::exists(folder / "bits/stl_vector.h", absent)) {
      continue;
    }
    for (const auto& header : fs::directory_iterator(folder / "bits")) {
      if (!header.is_regular_file()) {
        continue;
      }
      const std::string text = read_file(header.path());
      if (std::ranges::none_of(functions, [&](const std::string& function) {
            return text.find(spelling_of(function)) != std::string::npos;
          })) {
        // GCC may spell the folder in another way, with links or `..` in it.
        spared.insert("/" + (folder.filename() / "bits" / header.path().filename()).string());
      }
    }
  }
  if (spared.empty()) {
    return {};
  }
  return {"-finstrument-functions-exclude-file-list=" + join({spared.begin(), spared.end()}, ",")};
}

TracePlan plan_trace(const RuleNeeds& needs, const Exercise& exercise,
                     const std::vector<SourceFile>& given, const std::vector<Symbol>& object,
                     const std::vector<Symbol>& program) {
  TracePlan plan;
  const Authorship authorship(exercise, given);
  const auto is_students = [&](std::size_t user) { return authorship.is_students(object[user]); };
  const auto named = needs.named();
  std::set<std::string_view> compiled;
  for (const Symbol& symbol : object) {
    compiled.insert(symbol.mangled);
    for (const auto& name : named) {
      if (is_named(symbol, name) && std::ranges::any_of(symbol.users, is_students)) {
        plan.unobservable.insert(name);
      }
    }
  }
  for (const Symbol& symbol : program) {
    if (!symbol.is_function || !symbol.is_defined || !compiled.contains(symbol.mangled)) {
      continue;
    }
    const bool is_own = authorship.is_students(symbol);
    if (is_own) {
      plan.own.emplace_back(symbol.address, symbol.address + symbol.size,
                            !symbol.is_special_member());
    }
    for (const auto& name : needs.called) {
      if (is_named(symbol, name)) {
        plan.called[name].insert(symbol.address);
      }
    }
    // A rule that forbids `sort` does not forbid the student's own function of that name.
    for (const auto& name : needs.forbidden) {
      if ((!is_own || exercise.declares(name)) && is_named(symbol, name)) {
        plan.forbidden[name].insert(symbol.address);
      }
    }
  }
  std::ranges::sort(plan.own);
  plan.own.erase(std::unique(plan.own.begin(), plan.own.end()), plan.own.end());
  return plan;
}

}  // namespace grader
