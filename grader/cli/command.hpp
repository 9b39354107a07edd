#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace grader::cli {

enum class Exit { done = 0, found_failure = 1, bad_input = 2, fault = 3 };

/// A flag, an option or, if its name has no dash, a positional argument.
struct Option {
  std::string names;
  std::variant<bool*, int*, std::string*, std::vector<std::string>*> target;
  std::string value_name;
  std::string help;
  bool required = false;
};

/// A subcommand. It describes its options as data, so that only main.cpp needs CLI11's slow header.
class Subcommand {
 public:
  struct Description {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Option> options;
  };

  virtual ~Subcommand() = default;

  /// The options point into this object.
  virtual Description describe() = 0;

  /// May throw InputError and Fault.
  virtual Exit run() = 0;
};

std::unique_ptr<Subcommand> import_command();
std::unique_ptr<Subcommand> verify_command();
std::unique_ptr<Subcommand> generate_command();
std::unique_ptr<Subcommand> audit_command();
std::unique_ptr<Subcommand> build_command();
std::unique_ptr<Subcommand> check_command();
std::unique_ptr<Subcommand> grade_command();
std::unique_ptr<Subcommand> merge_command();
std::unique_ptr<Subcommand> repair_command();
std::unique_ptr<Subcommand> explain_command();
std::unique_ptr<Subcommand> override_command();
std::unique_ptr<Subcommand> review_command();
std::unique_ptr<Subcommand> similar_command();
std::unique_ptr<Subcommand> export_command();
std::unique_ptr<Subcommand> doctor_command();
std::unique_ptr<Subcommand> pack_command();
std::unique_ptr<Subcommand> completion_command();
std::unique_ptr<Subcommand> manual_command();

}  // namespace grader::cli
