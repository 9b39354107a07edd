#include <fmt/format.h>

#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdio>

#include "grader/cli/open_results.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/tools/review/programs.hpp"
#include "grader/tools/review/server.hpp"
#include "grader/util/environment.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {
namespace {

/// Does nothing where there is no desktop, since xdg-open would start a browser in the terminal.
void open_in_browser(const std::string& address) {
  const bool has_desktop =
      !environment("DISPLAY").empty() || !environment("WAYLAND_DISPLAY").empty();
  auto opener = find_program(environment("BROWSER"));
  if (!opener && has_desktop) {
    opener = find_program("xdg-open");
  }
  if (opener) {
    review::start_program({*opener, address}, "/dev/null");
  }
}

class ReviewCommand : public Subcommand {
 public:
  Description describe() override {
    return {
        "review",
        "Mark a class in the browser: rubrics, comments, groups and late work",
        "grader review results",
        {results_argument(results_),
         {"--port", &port_, "PORT", "The port on 127.0.0.1 (default: any free one)"},
         {"--no-browser", &no_browser_, "", "Only print the page's address"},
         {"--cache", &cache_, "DIR", "As for grade, which runs when you choose a file"},
         {"--no-landlock", &no_landlock_, "", "As for grade, which runs when you choose a file"}}};
  }

  Exit run() override {
    const int port = read_port();
    const ResultsFolder folder = results_folder(results_);
    warn_of_recovery(folder, folder.ledger());

    // Blocked before any thread starts, so that only sigwait() gets them.
    sigset_t endings;
    ::sigemptyset(&endings);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      ::sigaddset(&endings, signal);
    }
    ::pthread_sigmask(SIG_BLOCK, &endings, nullptr);
    review::MarkingSession session(folder);
    {
      const auto server = review::serve(session, port, grade_options());
      fmt::print("{}\n\n  {}\n\n{}\n", say({"review.open"}), server->address,
                 say({"review.how_to_end"}));
      std::fflush(stdout);
      if (!no_browser_) {
        open_in_browser(server->invitation);
      }
      int received = 0;
      ::sigwait(&endings, &received);
      ::pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);  // A second Ctrl+C does not wait.
    }
    session.publish();
    fmt::print("{}\n", say({"review.ended", {{"folder", folder.path()}}}));
    return Exit::done;
  }

 private:
  int read_port() const {
    std::uint16_t port = 0;
    const char* end = port_.data() + port_.size();
    if (const auto read = std::from_chars(port_.data(), end, port);
        read.ec != std::errc() || read.ptr != end) {
      throw InputError("--port: give a number from 0 to 65535");
    }
    return port;
  }

  std::vector<std::string> grade_options() const {
    std::vector<std::string> options;
    if (!cache_.empty()) {
      options.push_back("--cache=" + cache_);
    }
    if (no_landlock_) {
      options.emplace_back("--no-landlock");
    }
    return options;
  }

  std::string results_;
  std::string port_ = "0";
  std::string cache_;
  bool no_browser_ = false;
  bool no_landlock_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> review_command() {
  return std::make_unique<ReviewCommand>();
}

}  // namespace grader::cli
