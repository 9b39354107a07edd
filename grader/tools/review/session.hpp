#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "grader/tools/review/marked_class.hpp"

namespace grader::review {

/// RESULTS while the marking page has it open. A decision is one synced line of the journal. The
/// pages and tables are published in the background once the teacher pauses. Each request first
/// reads the results again if a command or a spreadsheet has changed them.
///
/// Thread-safe. Every function throws InputError and Fault.
class MarkingSession {
 public:
  explicit MarkingSession(ResultsFolder folder);

  const ResultsFolder& folder() const { return folder_; }

  /// A number that grows with every change, and warnings for the teacher.
  nlohmann::json news();

  /// With no name, shows the first part.
  nlohmann::json screen(const std::optional<std::string>& part);
  nlohmann::json work(const std::string& student, const std::string& part);

  /// Saves a request's decisions, all or none, and returns what they changed on its screen.
  nlohmann::json decide(const nlohmann::json& request);

  /// Calls `read` with the class, which does not change meanwhile.
  auto with_class(const auto& read) {
    const std::lock_guard lock(mutex_);
    refresh();
    return read(*class_);
  }

  /// Returns once the files in RESULTS have every decision so far.
  void publish();

 private:
  using Clock = std::chrono::steady_clock;

  // These need `mutex_`. load() also needs the lock for publishing.
  void refresh();
  void load();
  JournalEntry save(const nlohmann::json& decisions);
  void note(const std::vector<Message>& warnings);

  /// Returns the stamp of the files that class_ agrees with afterwards. Empty if there are none.
  std::string publish_files(const std::string& known, std::vector<Message>& warnings) const;
  void publish_in_pauses(const std::stop_token& stop);

  ResultsFolder folder_;
  Descriptor marking_lock_;
  std::mutex publishing_mutex_;  ///< Is taken before `mutex_`.

  std::mutex mutex_;
  AnswerHashes answers_;
  std::optional<MarkedClass> class_;
  std::string stamp_;  ///< ResultsFolder::sources_stamp() of the files that `class_` agrees with.
  std::size_t revision_ = 0;
  std::vector<std::string> warnings_;
  bool is_publishing_ = false;
  bool is_published_ = true;
  std::optional<Clock::time_point> last_change_;  ///< Set until publishing is tried.
  std::condition_variable_any changed_;

  std::jthread publisher_;
};

}  // namespace grader::review
