#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/diagnostics.hpp"
#include "grader/syntax/cpp/outline.hpp"

namespace grader {

/// A student's files, with the definitions that do not compile set aside.
///
/// Nothing is ever repaired. A function whose body is at fault gets a body that reports the error
/// when it is reached. Anything else at fault is removed, and the functions that call it are set
/// aside with it, lest they find something else of that name. So are the globals whose initialisers
/// could reach it, which would stop the program from starting. Lines and columns stay as they were.
class Draft {
 public:
  explicit Draft(const std::vector<SourceFile>& files);

  /// What to compile.
  std::vector<SourceFile> files() const;

  bool has_file(const std::string& name) const;

  /// Sets aside the definition at a place. False if nothing more can be set aside there.
  bool set_aside(const Location& place, const Diagnostic& cause);

  /// Defines a function that the linker lacks, to report that when it is reached. False if that has
  /// been done already.
  bool stub_undefined(const std::string& mangled, const Diagnostic& cause);

  /// Each error for which something was set aside, in order.
  const std::vector<Diagnostic>& errors() const { return errors_; }

  /// Why a function, class or member was removed, if it was.
  std::optional<Diagnostic> removal_of(const std::string& owner, const std::string& name) const;

  /// Why a name may have gone unseen: an #include was set aside, or braces hide where it stands.
  std::optional<Diagnostic> possible_loss_of(const std::string& name) const;

  /// Where the student defines, or else declares, a function, class or member.
  std::optional<Location> place_of(const std::string& owner, const std::string& name) const;

  /// Where a function that the linker names is declared with no body. Nothing for a
  /// destructor, without which no object of its class can be used.
  std::optional<Location> declaration_of(std::string_view symbol) const;

  bool defines_class(const std::string& name) const;

  /// Outside any class. The name "operator" stands for all operators.
  bool defines_function(std::string_view name) const;

  /// Whether the text has the name anywhere, or could paste it together.
  bool may_mention(const std::string& name) const;

  std::vector<std::string> macros() const;

 private:
  struct Definition : Item {
    enum class State { kept, stubbed, removed };
    State state = State::kept;
    Diagnostic cause;
    std::string file;
  };

  Definition* culprit(const std::string& file, Position position);
  Position use_on_line(const Location& place, const std::string& message) const;
  std::string edited(const SourceFile& file) const;
  Diagnostic root_of(const Diagnostic& cause) const;
  void give_up(Definition& definition, const Diagnostic& cause, bool only_body);
  bool is_lost(const Definition& definition) const;
  void remove_initialisers_reaching(const Definition& broken);

  std::vector<SourceFile> files_;
  std::vector<Definition> definitions_;  ///< File by file, in order of their starts.
  std::vector<Diagnostic> errors_;
  std::map<std::string, Diagnostic> undefined_;  ///< By their mangled names.
};

}  // namespace grader
