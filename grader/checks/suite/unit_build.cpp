#include "grader/checks/suite/unit_build.hpp"

#include <algorithm>

#include "grader/checks/suite/static_asserts.hpp"
#include "grader/lang/cpp/build/draft.hpp"

namespace grader::suites {
namespace {

const std::string unit_object = ".unit.o";

/// GCC reports a missing operator once for all the tests that need it, so each may take a round.
constexpr int max_rounds = 200;
constexpr auto max_unit_cpu = std::chrono::seconds(300);

class UnitCompiler {
 public:
  UnitCompiler(fs::path folder, const UnitRequest& request, const Compiler& compiler)
      : folder_(std::move(folder)),
        request_(request),
        unit_(request.unit),
        compiler_(compiler),
        draft_(unit_.files) {
    const Workarounds& workarounds = request.workarounds;
    if (workarounds.emits_vtables) {
      draft_.emit_vtables();
    }
    if (workarounds.announces_globals) {
      draft_.announce_globals();
    }
    for (const Diagnostic& global : workarounds.broken_globals) {
      draft_.set_aside_global(global);
    }
  }

  Build compile() {
    std::vector<std::string> arguments = request_.flags;
    arguments.insert(arguments.end(), {"-c", "./" + unit_.files.front().name, "-o", unit_object});
    sandbox::Duration cpu{};
    for (int round = 0; round < max_rounds && cpu < max_unit_cpu &&
                        students_errors(unit_, all_errors()) < request_.too_many_errors;
         ++round) {
      for (const auto& [name, text] : draft_.files()) {
        write_file(folder_ / name, dropped_.contains(name) ? "" : text);
      }
      const auto run =
          compiler_.compile_whole(folder_, arguments, request_.readable, suite_compile_time);
      cpu += run.usage.cpu;
      if (const auto exhaustion = exhaustion_of(run)) {
        return failed(cause_of({*exhaustion}));
      }
      const std::vector<CompilerError> errors = own_errors(errors_in(run, folder_));
      if (errors.empty()) {
        return {.program = folder_ / unit_object, .errors = all_errors()};
      }
      if (!request_.partial || !(set_aside(errors) || drop_header(errors.front()))) {
        return failed(cause_of(errors.front()));
      }
    }
    const std::vector<Diagnostic> errors = all_errors();
    return failed(errors.empty() ? cause_of({"too many errors to go on"}) : errors.front());
  }

 private:
  /// Leaves in each error's chain only the places in the unit's files.
  std::vector<CompilerError> own_errors(std::vector<CompilerError> errors) const {
    for (CompilerError& error : errors) {
      for (Location& place : error.chain) {
        place.file = fs::path(place.file).lexically_normal();
      }
      error.chain = places_in(unit_.files, error);
    }
    return errors;
  }

  bool is_students(const Location& place) const { return unit_.students.contains(place.file); }

  /// Places an error in the student's code if it is there at all.
  Diagnostic cause_of(const CompilerError& error) const {
    if (error.chain.empty()) {
      return {.file = unit_.students.empty() ? unit_.files.front().name : *unit_.students.begin(),
              .message = error.message};
    }
    const auto own = std::ranges::find_if(
        error.chain, [&](const Location& place) { return is_students(place); });
    const Location& place = own != error.chain.end() ? *own : error.chain.back();
    return {place.file, place.position.line, error.message, place.position.column};
  }

  Build failed(const Diagnostic& cause) const {
    if (cause.line == 0) {
      compiler_.require_working(folder_);
    }
    return {.errors = {draft_.errors().empty() ? cause : draft_.errors().front()}};
  }

  /// Returns false if nothing more can be set aside.
  bool set_aside(const std::vector<CompilerError>& errors) {
    // A brace that a student's header leaves open shows as errors in the tests after it.
    for (const std::string& file : unit_.students) {
      if (const auto place = draft_.unbalanced_in(file)) {
        const auto& chain = errors.front().chain;
        if (chain.empty() || !is_students(chain.front())) {
          return draft_.set_aside(*place, cause_of({errors.front().message, {*place}}));
        }
      }
    }
    // The tests' errors are independent of each other. A student's may cause all that follow it.
    bool changed = false;
    for (const CompilerError& error : errors) {
      const auto& chain = error.chain;
      if (chain.empty()) {
        continue;
      }
      const bool may_spread = is_students(chain.back());
      if (changed && may_spread) {
        break;
      }
      const auto is_gone = [&](const Location& place) { return draft_.is_set_aside(place); };
      if (changed && std::ranges::any_of(chain, is_gone)) {
        continue;
      }
      const Diagnostic cause = cause_of(error);
      const auto loses_instance = [&](const Location& place) {
        return draft_.set_aside_instance(place, cause);
      };
      changed |= std::ranges::any_of(chain, loses_instance) ||
                 draft_.set_aside(to_set_aside(chain.back()), cause);
      if (may_spread || !changed) {
        break;
      }
    }
    return changed;
  }

  /// A teacher's class goes with its static_assert, so that the tests which use it pay for that.
  Location to_set_aside(const Location& place) const {
    const auto assertion =
        is_students(place)
            ? std::nullopt
            : static_assert_at(find_file(unit_.files, place.file)->text, place.position.line);
    return assertion && !assertion->owner.empty()
               ? draft_.place_of("", assertion->owner).value_or(place)
               : place;
  }

  /// Empties a student's header whose error lies in no definition, such as an unclosed #ifndef.
  bool drop_header(const CompilerError& error) {
    return !error.chain.empty() && is_students(error.chain.front()) &&
           error.chain.front().file != unit_.files.front().name &&
           dropped_.emplace(error.chain.front().file, cause_of(error)).second;
  }

  std::vector<Diagnostic> all_errors() const {
    std::vector<Diagnostic> errors = draft_.errors();
    for (const auto& [file, cause] : dropped_) {
      errors.insert(errors.begin(), cause);
    }
    return errors;
  }

  fs::path folder_;
  const UnitRequest& request_;
  const Unit& unit_;
  const Compiler& compiler_;
  Draft draft_;
  std::map<std::string, Diagnostic> dropped_;
};

}  // namespace

std::ptrdiff_t students_errors(const Unit& unit, const std::vector<Diagnostic>& errors) {
  return std::ranges::count_if(
      errors, [&](const Diagnostic& each) { return unit.students.contains(each.file); });
}

Build compile_unit(const fs::path& folder, const UnitRequest& request, const Compiler& compiler) {
  return UnitCompiler(folder, request, compiler).compile();
}

}  // namespace grader::suites
