#include "grader/lang/cpp/build/builder.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "grader/lang/cpp/build/binding.hpp"
#include "grader/lang/cpp/build/draft.hpp"
#include "grader/lang/cpp/build/symbols.hpp"
#include "grader/run/runnable.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

// A student's own file cannot have these names: intake leaves out those that start with a dot.
const std::string binding_file = ".binding.cpp";
const std::string object_file = ".binding.o";
const std::string program_file = ".program";

const std::string first_error_only = "-Wfatal-errors";

constexpr int max_rounds = 40;
constexpr auto max_cpu = std::chrono::seconds(90);

/// Thrown to end a build that cannot succeed.
struct BuildFailed {
  Diagnostic cause;
};

bool lacks_vtable(const CompilerError& error) {
  return error.undefined_symbol.starts_with("_ZTV") || error.undefined_symbol.starts_with("_ZTI");
}

/// The prelude that a build starts with: the bare one if `header` could silently change the meaning
/// of the files.
Prelude safe_prelude(const BuildRequest& request, const Draft& draft,
                     const PrecompiledHeader& header) {
  const auto could_change = [&](const SourceFile& file) { return header.could_change(file); };
  // A class that is only an alias of a container would be mistaken for that container.
  const auto may_be_alias = [&](const Declaration& declared) {
    return !declared.owner.empty() && !declared.given && draft.may_mention(declared.owner) &&
           !draft.defines_class(declared.owner);
  };
  const auto could_overload = [&](const SourceFile& file) { return header.could_overload(file); };
  return std::ranges::any_of(request.files, could_change) ||
                 std::ranges::any_of(request.given, could_overload) ||
                 std::ranges::any_of(request.exercise.interface, may_be_alias)
             ? Prelude::bare
             : Prelude::precompiled;
}

class Builder {
 public:
  Builder(fs::path scratch, const BuildRequest& request, const Compiler& compiler,
          const Shortcut& shortcut)
      : scratch_(std::move(scratch)),
        request_(request),
        compiler_(compiler),
        shortcut_(shortcut),
        draft_(request.files),
        binding_(request.exercise, request.given, request.needs.bases, draft_),
        prelude_(safe_prelude(request, draft_, *shortcut.header)),
        with_lines_(request.variant.with_lines) {
    write_files(scratch_, request_.given);
  }

  std::optional<Build> try_once() {
    try {
      const bool worked =
          prelude_ == Prelude::precompiled && run_compiler(prelude_).empty() && link();
      return worked ? std::optional(finished(true)) : std::nullopt;
    } catch (const BuildFailed&) {
      return std::nullopt;
    }
  }

  Build build() {
    const Prelude first_prelude = prelude_;
    try {
      for (int round = 0; round < max_rounds && cpu_[prelude_] < max_cpu; ++round) {
        if (compile() && link()) {
          return finished(round == 0 && prelude_ == first_prelude && late_ == LateHeaders::untried);
        }
      }
      throw BuildFailed{unplaced("too many errors to go on")};
    } catch (const BuildFailed& failed) {
      return {.errors = {draft_.errors().empty() ? failed.cause : draft_.errors().front()}};
    }
  }

  /// Builds the draft with sanitizers. If build() was called, its definitions stay set aside.
  Build sanitize(const Shortcut& shortcut, SanitizerLevel sanitizer_level) {
    write_sources(prelude_);
    const bool worked =
        compile_binding(shortcut, prelude_, sanitizer_flags(sanitizer_level)).ending.succeeded() &&
        compiler_.hide_plain_symbols(scratch_, object_file).ending.succeeded() &&
        compiler_.link_sanitized(scratch_, object_file, program_file).ending.succeeded();
    return worked ? Build{.program = scratch_ / program_file} : Build{};
  }

 private:
  /// The errors of one compiler run, split into the student's and the binding's.
  struct Errors {
    std::optional<CompilerError> students;  ///< Only the first, which may cause the rest.
    std::vector<CompilerError> bindings;

    bool empty() const { return !students && bindings.empty(); }
  };

  /// With the bare prelude, whether the containers' headers are included after the student's file.
  /// They are included only if a call needs them, and if the file's names do not break them.
  enum class LateHeaders { untried, included, refused };

  sandbox::Finished compile_binding(const Shortcut& shortcut, Prelude prelude,
                                    std::vector<std::string> arguments) const {
    std::vector<fs::path> readable;
    for (const fs::path& file :
         prelude == Prelude::bare ? std::vector{resource("harness/call.hpp")} : shortcut.includes) {
      arguments.insert(arguments.end(), {"-include", file});
      readable.push_back(file.parent_path());
    }
    arguments.insert(arguments.end(), {"-c", binding_file, "-o", object_file});
    return compiler_.compile(scratch_, arguments, readable);
  }

  Diagnostic unplaced(const std::string& message) const {
    return {.file = request_.exercise.file_name(), .message = message};
  }

  /// Ends the build for an error that has no place. Throws Fault if the machine is to blame.
  [[noreturn]] void give_up(const std::string& message) const {
    compiler_.require_working(scratch_);
    throw BuildFailed{unplaced(message)};
  }

  std::vector<CompilerError> errors_of(const auto& run, Prelude prelude) {
    cpu_[prelude] += run.usage.cpu;
    if (const auto exhaustion = exhaustion_of(run)) {
      give_up(*exhaustion);
    }
    return errors_in(run, scratch_);
  }

  /// The outermost unit in the error's chain. Units share templates, so the user of one is blamed.
  static const Location* unit_of(const CompilerError& error) {
    const auto found =
        std::find_if(error.chain.rbegin(), error.chain.rend(),
                     [](const Location& place) { return Binding::is_unit(place.file); });
    return found == error.chain.rend() ? nullptr : &*found;
  }

  std::vector<Location> own_places(const CompilerError& error) const {
    return places_in(request_.files, error);
  }

  CompilerError unfinished_file() const {
    const SourceFile& file = request_.files.front();
    const auto tokens = tokenize(file.text);
    return {.message = "the file ends in the middle of a definition; a '}' or a ';' is missing",
            .chain = {{file.name, tokens.empty() ? Position{1, 1} : tokens.back().start}}};
  }

  void write_sources(Prelude prelude) const {
    write_files(scratch_, draft_.files());
    const bool standard_types = prelude == Prelude::precompiled || late_ == LateHeaders::included;
    write_file(scratch_ / binding_file, binding_.text(standard_types));
  }

  Errors run_compiler(Prelude prelude, const std::vector<std::string>& more_flags = {}) {
    write_sources(prelude);
    std::vector<std::string> arguments = request_.needs.flags(request_.exercise);
    arguments.insert(arguments.end(), shortcut_.flags.begin(), shortcut_.flags.end());
    arguments.push_back(fill_flag(request_.variant.fill));
    if (with_lines_) {
      arguments.insert(arguments.end(), line_flags.begin(), line_flags.end());
    }
    arguments.insert(arguments.end(), more_flags.begin(), more_flags.end());
    Errors errors;
    const auto run = compile_binding(shortcut_, prelude, std::move(arguments));
    for (auto& error : errors_of(run, prelude)) {
      if (unit_of(error) != nullptr) {
        errors.bindings.push_back(std::move(error));
      } else if (!errors.students && (errors.bindings.empty() || !own_places(error).empty())) {
        const bool ran_on = !error.chain.empty() && error.chain.front().file == binding_file;
        errors.students = ran_on ? unfinished_file() : std::move(error);
      }
    }
    return errors;
  }

  /// The position of the first error in the student's code, or the maximum if there is none.
  Position progress(const Errors& errors) const {
    if (!errors.students) {
      return {std::numeric_limits<int>::max(), 0};
    }
    const auto places = own_places(*errors.students);
    return places.empty() ? Position{} : places.back().position;
  }

  /// Returns true if it made the object file. Otherwise changes something for the next try.
  bool compile() {
    Errors errors = run_compiler(prelude_);
    if (errors.students && late_ == LateHeaders::included && own_places(*errors.students).empty()) {
      late_ = LateHeaders::refused;
      return false;
    }
    // The cause may be a name that this prelude adds or lacks.
    const Prelude other = prelude_ == Prelude::bare ? Prelude::precompiled : Prelude::bare;
    if (errors.students && cpu_[other] < max_cpu) {
      Errors others = run_compiler(other, {first_error_only});  // Usually the same error.
      if (!others.empty() && progress(others) > progress(errors)) {
        others = run_compiler(other);
      }
      if (progress(others) > progress(errors)) {
        prelude_ = other;
        errors = std::move(others);
      }
    }
    if (errors.students) {
      set_aside(*errors.students);
    } else if (!errors.empty() && prelude_ == Prelude::bare && late_ == LateHeaders::untried) {
      late_ = LateHeaders::included;
    } else if (!errors.empty()) {
      drop_units(errors.bindings);
    }
    return errors.empty();
  }

  void set_aside(const CompilerError& error) {
    const auto cause = diagnostic_in(request_.files, error);
    if (!cause) {
      give_up(error.message);
    }
    // An error inside a template is blamed on the function that instantiated it.
    if (!request_.partial || !draft_.set_aside(own_places(error).back(), *cause)) {
      throw BuildFailed{*cause};
    }
  }

  void drop_units(const std::vector<CompilerError>& errors) {
    bool dropped = false;
    for (const auto& error : errors) {
      const auto cause = diagnostic_in(request_.files, error);
      if (cause && !request_.partial && !Binding::is_spare(unit_of(error)->file)) {
        throw BuildFailed{*cause};
      }
      if (binding_.drop(unit_of(error)->file, cause)) {
        dropped = true;
        if (cause) {
          call_errors_.push_back(*cause);
        }
      }
    }
    if (!dropped) {
      give_up(errors.front().message);
    }
  }

  /// Returns true if it made the program. Otherwise changes something for the next try.
  bool link() {
    symbols_ = read_symbols(scratch_ / object_file);
    std::set<std::string> defined;
    bool has_plain_symbols = false;
    for (const Symbol& symbol : symbols_) {
      if (symbol.is_defined && !symbol.is_reserved()) {
        defined.insert(join(symbol.path(), "::"));
      }
      has_plain_symbols |= symbol.is_defined && symbol.is_exported &&
                           !symbol.mangled.starts_with("_Z") && symbol.mangled != "main";
    }
    if (binding_.drop_borrowed(defined)) {
      return false;
    }
    std::vector<CompilerError> errors;
    if (has_plain_symbols) {
      errors = errors_of(compiler_.hide_plain_symbols(scratch_, object_file), prelude_);
    }
    if (errors.empty()) {
      std::vector<fs::path> objects;
      if (request_.variant.with_lines) {
        objects.push_back(resource("harness/crash_trace.o"));  // It prints a crash's stack.
      }
      if (prelude_ == Prelude::precompiled) {
        objects.insert(objects.end(), shortcut_.objects.begin(), shortcut_.objects.end());
      }
      errors = errors_of(compiler_.link(scratch_, object_file, program_file, objects), prelude_);
    }
    if (errors.empty()) {
      return true;
    }
    const bool tries_vtables =
        request_.partial && std::ranges::any_of(errors, lacks_vtable) && draft_.emit_vtables();
    if (std::exchange(with_lines_, true) && !tries_vtables) {
      do_without_undefined(std::move(errors.front()));
    }
    return false;
  }

  void do_without_undefined(CompilerError error) {
    if (const Location* unit = unit_of(error); unit && binding_.drop_undefined(unit->file)) {
      return;
    }
    if (own_places(error).empty()) {  // Only the library or the harness uses the symbol.
      const auto symbol = error.message.substr(error.message.find('\'') + 1);
      if (const auto place = draft_.declaration_of(symbol)) {
        error.chain = {*place};
        if (request_.partial &&
            draft_.stub_undefined(error.undefined_symbol, *diagnostic_in(request_.files, error))) {
          return;
        }
      } else if (const auto owner = draft_.place_of("", symbol.substr(0, symbol.find("::")))) {
        error.chain = {*owner};
      }
    }
    set_aside(error);
  }

  Build finished(bool at_first_try) const {
    Build build{.program = scratch_ / program_file,
                .errors = draft_.errors(),
                .call_errors = call_errors_,
                .at_first_try = at_first_try,
                .uncallable = binding_.uncallable(),
                .miscalled = binding_.uncallable("signature"),
                .bases = binding_.confirmed_bases()};
    if (request_.needs.tracing()) {
      build.trace = plan_trace(request_.needs, request_.exercise, request_.given, symbols_,
                               read_symbols(*build.program));
    }
    return build;
  }

  fs::path scratch_;
  const BuildRequest& request_;
  const Compiler& compiler_;
  const Shortcut& shortcut_;
  Draft draft_;
  Binding binding_;

  Prelude prelude_;
  LateHeaders late_ = LateHeaders::untried;
  bool with_lines_;  ///< Line tables are also needed to say where an undefined name is used.
  std::vector<Diagnostic> call_errors_;
  std::vector<Symbol> symbols_;
  std::map<Prelude, sandbox::Duration> cpu_;  ///< Apart, so that trying the other costs no round.
};

}  // namespace

Build build_plain(const fs::path& scratch, const BuildRequest& request, const Compiler& compiler,
                  const Shortcut& shortcut) {
  return Builder(scratch, request, compiler, shortcut).build();
}

std::optional<Build> build_at_first_try(const fs::path& scratch, const BuildRequest& request,
                                        const Compiler& compiler, const Shortcut& shortcut) {
  return Builder(scratch, request, compiler, shortcut).try_once();
}

Build build_with_sanitizers(const fs::path& scratch, const BuildRequest& request,
                            const Compiler& compiler, const Shortcut& plain,
                            const Shortcut& sanitized) {
  Builder builder(scratch, request, compiler, plain);
  return request.variant.plain_at_first_try || builder.build().program
             ? builder.sanitize(sanitized, request.variant.sanitizer_level.value())
             : Build{};
}

}  // namespace grader
