#include "grader/sandbox/fork_server.hpp"

#include <csignal>
#include <cstdio>
#include <utility>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/fitness.hpp"
#include "grader/sandbox/plan.hpp"
#include "grader/sandbox/process.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader::sandbox {
namespace {

/// The settings that a job inherits from its template. Commands with equal keys share templates.
std::vector<std::string> key_of(const Command& command, const Limits& limits,
                                const Sandbox::Options& options) {
  std::vector<std::string> key = to_arguments({.scratch = command.program,
                                               .command_line = command.arguments,
                                               .environment = command.environment});
  key.insert(key.end(), command.readable.begin(), command.readable.end());
  key.insert(key.end(), command.library_folders.begin(), command.library_folders.end());
  const auto& [filter, no_privileges, clean_start, task_limit, reaping, version] = options.guards;
  std::string& switches = key.emplace_back();
  for (const bool is_on : {command.limit_address_space, command.large_stack, options.landlock,
                           filter, no_privileges, clean_start, task_limit, reaping}) {
    switches += is_on ? '1' : '0';
  }
  key.insert(key.end(), {std::to_string(version), std::to_string(limits.memory.count),
                         std::to_string(limits.disk.count)});
  return key;
}

}  // namespace

class ForkServer::Template {
 public:
  Template(const ForkServer& server, Command command, const Limits& limits,
           const Sandbox::Options& options)
      : home_(server.folder_) {
    fs::create_directory(scratch());
    if (server.set_up_) {
      server.set_up_(scratch());
    }
    const FolderState before = state_of_folder(scratch());

    const fs::path library = resource("fork_point.so");
    command.scratch = scratch();
    command.environment.push_back("GRADER_FORK_POINT=" + library.string());
    command.readable.push_back(library);
    Plan plan = plan_for(command, limits, options);
    plan.settings.has_channel = plan.settings.is_template = true;
    process_.emplace(plan, limits, Streams::Redirections{});

    const auto line = process_->receive();
    if (const auto [reason, code] = process_->ending();
        !line && reason == Ending::Reason::signalled && (code == SIGKILL || code == SIGTERM)) {
      throw Fault("the sandbox's fork server was killed");
    }
    is_fit_ = line == ready_to_fork &&
              shares_nothing(process_->supervisor().program(), plan.scratch) &&
              state_of_folder(scratch()) == before;
    if (is_fit_) {
      process_->streams() = {};
      fs::remove_all(scratch());
    }
  }

  bool is_fit() const { return is_fit_; }
  fs::path scratch() const { return home_ / "work"; }
  const Process::Impl& process() const { return *process_; }

 private:
  TempDir home_;
  std::optional<Process::Impl> process_;
  bool is_fit_ = false;
};

/// Holds a template while it runs a job, then gives back the scratch folder and the template.
class ForkServer::Loan {
 public:
  Loan(ForkServer& server, Pool& pool, std::unique_ptr<Template> original, fs::path scratch)
      : server_(server), pool_(pool), original_(std::move(original)), scratch_(std::move(scratch)) {
    checked(::rename(scratch_.c_str(), original_->scratch().c_str()), "move a scratch folder");
  }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;

  ~Loan() {
    if (::rename(original_->scratch().c_str(), scratch_.c_str()) == 0 && is_returnable) {
      const std::scoped_lock lock(server_.mutex_);
      pool_.idle.push_back(std::move(original_));
    }
  }

  const Template& original() const { return *original_; }

  bool is_returnable = false;

 private:
  ForkServer& server_;
  Pool& pool_;
  std::unique_ptr<Template> original_;
  fs::path scratch_;
};

ForkServer::ForkServer(fs::path folder, FolderSetup set_up)
    : folder_(std::move(folder)), set_up_(std::move(set_up)) {}

ForkServer::~ForkServer() = default;

std::optional<Process> ForkServer::start(const Command& command, const Limits& limits,
                                         const Sandbox::Options& options) {
  if (command.may_fork || !command.input.empty() || !command.output.empty()) {
    return std::nullopt;
  }
  auto key = key_of(command, limits, options);
  std::unique_lock lock(mutex_);
  Pool& pool = pools_[std::move(key)];
  while (!pool.idle.empty()) {
    auto original = std::move(pool.idle.back());
    pool.idle.pop_back();
    lock.unlock();
    try {
      return lend(std::move(original), pool, command, limits);
    } catch (const Fault&) {
      // The template died after its last job. If the cause persists, a new template will fail too.
    }
    lock.lock();
  }
  if (!pool.is_forkable) {
    return std::nullopt;
  }
  lock.unlock();
  auto original = std::make_unique<Template>(*this, command, limits, options);
  if (original->is_fit()) {
    return lend(std::move(original), pool, command, limits);
  }
  lock.lock();
  pool.is_forkable = false;
  return std::nullopt;
}

Process ForkServer::lend(std::unique_ptr<Template> original, Pool& pool, const Command& command,
                         const Limits& limits) {
  const auto loan = std::make_shared<Loan>(*this, pool, std::move(original), command.scratch);
  auto job = std::make_unique<Process::Impl>(loan->original().process(), loan, limits);
  loan->is_returnable = true;
  return Process(std::move(job));
}

}  // namespace grader::sandbox
