#include "grader/sandbox/protocol.hpp"

#include <string_view>
#include <utility>

namespace grader::sandbox {
namespace {

// After the scratch folder, each argument starts with a prefix that names its list.
constexpr std::array lists{
    std::pair{std::string_view("arg="), &Plan::command_line},
    std::pair{std::string_view("env="), &Plan::environment},
    std::pair{std::string_view("read="), &Plan::readable},
};

}  // namespace

std::vector<std::string> to_arguments(const Plan& plan) {
  std::vector<std::string> arguments{plan.scratch};
  for (const auto& [prefix, list] : lists) {
    for (const std::string& item : plan.*list) {
      arguments.push_back(std::string(prefix) + item);
    }
  }
  return arguments;
}

Plan to_plan(const Settings& settings, std::span<char* const> arguments) {
  Plan plan{.settings = settings, .scratch = arguments.front()};
  for (const std::string_view argument : arguments.subspan(1)) {
    for (const auto& [prefix, list] : lists) {
      if (argument.starts_with(prefix)) {
        (plan.*list).emplace_back(argument.substr(prefix.size()));
      }
    }
  }
  return plan;
}

Report failure_report(const std::exception& error) {
  Report report{.kind = Report::Kind::failed};
  std::string_view(error.what()).copy(report.failure.data(), report.failure.size() - 1);
  return report;
}

}  // namespace grader::sandbox
