#include "grader/tools/review/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/store/override_log.hpp"
#include "grader/tools/review/requests.hpp"
#include "grader/tools/review/views.hpp"

namespace grader::review {

MarkingSession::MarkingSession(ResultsFolder folder) : folder_(std::move(folder)) {
  folder_.ledger();  // Throws if there are no results, before a lock file is made.
  marking_lock_ = folder_.lock_for_marking();
  refresh();
  publisher_ = std::jthread([this](const std::stop_token& stop) { publish_in_pauses(stop); });
}

void MarkingSession::refresh() {
  // While this process publishes, the files change but say nothing new, and their lock is taken.
  if (!is_publishing_ && stamp_ != folder_.sources_stamp()) {
    const Descriptor lock = folder_.lock_for_publishing();
    load();
  }
}

void MarkingSession::load() {
  stamp_.clear();
  Ledger ledger = folder_.ledger();
  // The ledger is given the newer format before the journal gets a line, or an older grader would
  // read the one without the other.
  ledger.journal_serial = ledger.journal_serial.value_or(0);
  const OverrideSheet sheet = folder_.overrides(ledger);
  note(folder_.record(ledger, sheet));
  const std::string stamp = folder_.sources_stamp();
  const OverrideSheet written = folder_.overrides(ledger);
  if (!folder_.is_published(ledger, written)) {
    is_published_ = false;
    last_change_ = Clock::now();
    changed_.notify_all();
  }
  class_ = MarkedClass(folder_, std::move(ledger), sheet, answers_);
  stamp_ = written.text() == sheet.text() ? stamp : "";
  ++revision_;
}

void MarkingSession::note(const std::vector<Message>& warnings) {
  for (const Message& warning : warnings) {
    warnings_.push_back(say(warning));
    fmt::print(stderr, "warning: {}\n", warnings_.back());
  }
}

nlohmann::json MarkingSession::news() {
  return with_class([&](const MarkedClass&) {
    return nlohmann::json{{"revision", revision_}, {"warnings", warnings_}};
  });
}

nlohmann::json MarkingSession::screen(const std::optional<std::string>& part) {
  return with_class([&](const MarkedClass& marked) {
    const bool is_known = part && (part->empty() || position_of(marked.ledger().parts, *part));
    nlohmann::json view = screen_view(marked, is_known ? marked.screen_named(*part) : 0);
    view["revision"] = revision_;
    view["has_similar"] = is_there(folder_.path() / similar_file);
    return view;
  });
}

nlohmann::json MarkingSession::work(const std::string& student, const std::string& part) {
  return with_class([&](const MarkedClass& marked) {
    return work_view(marked, marked.student_with(student), marked.screen_named(part));
  });
}

JournalEntry MarkingSession::save(const nlohmann::json& decisions) {
  JournalEntry entry{class_->ledger().journal_serial.value() + 1, time_now(),
                     read_decisions(decisions, *class_)};
  // Until the entry is in memory too, a failure makes the next request read the files again.
  stamp_.clear();
  folder_.append(entry);
  is_published_ = false;
  last_change_ = Clock::now();
  changed_.notify_all();
  return entry;
}

nlohmann::json MarkingSession::decide(const nlohmann::json& request) {
  const std::lock_guard lock(mutex_);
  const nlohmann::json& decisions = request.at("decisions");
  nlohmann::json answer;
  JournalEntry entry;
  if (decisions.at(0).value("kind", "") == "part") {
    // The rows of overrides.csv must fit the parts, so nobody may add one meanwhile.
    const Descriptor publishing = folder_.lock_for_publishing();
    load();
    entry = save(decisions);
    load();
  } else {
    refresh();
    const ReviewScreen screen = class_->screen_named(request.value("part", ""));
    const std::string stamp = stamp_;
    entry = save(decisions);
    answer["rows"] = rows_view(*class_, class_->apply(entry), screen);
    answer["parts"] = parts_view(*class_);
    stamp_ = stamp;
    ++revision_;
  }
  for (const Decision& decision : entry.decisions) {
    answer["saved"].push_back(json_of(decision, *class_));
  }
  answer["revision"] = revision_;
  return answer;
}

std::string MarkingSession::publish_files(const std::string& known,
                                          std::vector<Message>& warnings) const {
  const Descriptor lock = folder_.lock_for_publishing();
  const bool is_known = folder_.sources_stamp() == known;
  Ledger ledger = folder_.ledger();
  const OverrideSheet sheet = folder_.overrides(ledger);
  warnings = folder_.publish(std::move(ledger), sheet, ResultsFolder::Occasion::overrides).warnings;
  const std::string stamp = folder_.sources_stamp();
  const bool is_edited = OverrideSheet(folder_.path() / "overrides.csv").text() != sheet.text();
  return is_known && !is_edited ? stamp : "";
}

void MarkingSession::publish() {
  const std::lock_guard publishing(publishing_mutex_);
  std::unique_lock lock(mutex_);
  last_change_.reset();
  if (is_published_ && stamp_ == folder_.sources_stamp()) {
    return;
  }
  is_published_ = is_publishing_ = true;
  const std::string known = stamp_;
  lock.unlock();
  std::vector<Message> warnings;
  try {
    const std::string stamp = publish_files(known, warnings);
    lock.lock();
    stamp_ = stamp_ == known ? stamp : "";
    is_publishing_ = false;
  } catch (const std::exception&) {
    lock.lock();
    is_published_ = is_publishing_ = false;
    throw;
  }
  note(warnings);
}

void MarkingSession::publish_in_pauses(const std::stop_token& stop) {
  constexpr Clock::duration shortest_pause = std::chrono::seconds(2);
  Clock::duration pause = shortest_pause;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return last_change_.has_value(); }) &&
         !stop.stop_requested()) {
    const auto start = Clock::now();
    if (start < *last_change_ + pause) {
      changed_.wait_until(lock, stop, *last_change_ + pause, [] { return false; });
      continue;
    }
    lock.unlock();
    std::vector<Message> failures;
    try {
      publish();
    } catch (const std::exception& error) {
      failures.push_back({"review.not_published", {{"cause", error.what()}}});
    }
    // A large class takes seconds to publish, and waits for a longer pause.
    pause = std::max(shortest_pause, 3 * (Clock::now() - start));
    lock.lock();
    note(failures);
  }
}

}  // namespace grader::review
