#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/syntax/cpp/outline.hpp"

namespace grader {

/// A student's files, with the definitions that do not compile set aside.
///
/// Nothing is ever repaired. A function whose body has an error gets a body that reports it when
/// called. Any other broken definition is removed, and its callers are set aside too, so that they
/// cannot find something else of that name. Globals whose initialisers could reach broken code are
/// removed, since they would stop the program from starting. Lines and columns do not change.
class Draft {
 public:
  explicit Draft(const std::vector<SourceFile>& files);

  /// The edited files, ready to compile.
  std::vector<SourceFile> files() const;

  /// The name of the file that includes all the others.
  const std::string& main_file() const { return files_.front().name; }

  /// Sets aside the definition at `place`. Returns false if nothing more can be set aside there.
  bool set_aside(const Location& place, const Diagnostic& cause);

  /// Sets aside only `place.instance` of the function template at `place`. Returns false if that is
  /// no such template, or if the instance is already set aside.
  bool set_aside_instance(const Location& place, const Diagnostic& cause);

  /// Whether the definition at `place`, or that instance of it, is already set aside.
  bool is_set_aside(const Location& place);

  /// Where the file has a definition whose braces do not match, and which is not yet set aside.
  std::optional<Location> unbalanced_in(const std::string& file) const;

  /// Defines a function that the linker lacks, with a body that reports the error when it is
  /// called. Returns false if the function already has such a stub.
  bool stub_undefined(const std::string& mangled, const Diagnostic& cause);

  /// Makes the compiler emit every class's table of virtual functions. It otherwise does so only
  /// where the class's first virtual function is defined. Returns false if this was done already.
  bool emit_vtables() { return !std::exchange(emits_vtables_, true); }

  /// Makes the program call `__grader::constructing` before it constructs each global.
  void announce_globals() { announces_globals_ = true; }

  /// Removes the global that was announced with the place of `cause`, if these files have it.
  void set_aside_global(const Diagnostic& cause);

  /// Each error for which something was set aside, in order.
  const std::vector<Diagnostic>& errors() const { return errors_; }

  /// Why a function, class or member was removed, if it was.
  std::optional<Diagnostic> removal_of(const std::string& owner, const std::string& name) const;

  /// The error that may have hidden `name`: an #include that was set aside, or unbalanced braces.
  std::optional<Diagnostic> possible_loss_of(const std::string& name) const;

  /// Where the student defines, or else declares, a function, class or member.
  std::optional<Location> place_of(const std::string& owner, const std::string& name) const;

  /// Where the function with this linker symbol is declared without a body. Returns nothing for a
  /// destructor, since no object of its class can be used without it.
  std::optional<Location> declaration_of(std::string_view symbol) const;

  bool defines_class(const std::string& name) const;

  /// Whether the files contain the name anywhere, or could form it with the `##` operator.
  bool may_mention(const std::string& name) const;

  std::vector<std::string> macros() const;

 private:
  struct Definition : Item {
    enum class State { kept, stubbed, removed };
    State state = State::kept;
    Diagnostic cause;
    std::string file;
    std::map<std::string, Diagnostic> broken_instances;
    bool may_be_global = false;  ///< It is whole, is no function, and lies outside any class.
  };

  Definition* culprit(const std::string& file, Position position);
  Position use_on_line(const Location& place, const std::string& message) const;
  std::string edited(const SourceFile& file) const;
  Diagnostic root_of(const Diagnostic& cause) const;
  void note(const Diagnostic& cause);
  void give_up(Definition& definition, const Diagnostic& cause, bool only_body);
  bool is_lost(const Definition& definition) const;
  void remove_initialisers_reaching(const Definition& broken);

  std::vector<SourceFile> files_;
  std::vector<Definition> definitions_;  ///< File by file, in order of their starts.
  std::vector<Diagnostic> errors_;
  std::map<std::string, Diagnostic> undefined_;  ///< The stubbed functions, by mangled name.
  bool emits_vtables_ = false;
  bool announces_globals_ = false;
};

}  // namespace grader
