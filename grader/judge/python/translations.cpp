#include "grader/judge/python/translations.hpp"

#include <utility>
#include <variant>

#include "grader/judge/python/harness.hpp"
#include "grader/judge/python/reply.hpp"
#include "grader/judge/python/requests.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::python {
namespace {

/// The code of a longer example would take a noticeable share of a student's memory to receive.
constexpr std::size_t max_request_bytes = std::size_t{64} << 10;

Translations::Table translate(const Harness& harness, const Venue& venue, const std::string& set_up,
                              const std::vector<std::string>& requests) {
  const TempDir scratch(venue.scratch);
  sandbox::Process process = venue.sandbox.start(harness.command(scratch.path()), ample_limits);
  const auto ask = [&](const std::string& request) {
    process.begin_turn(ample_limits);
    process.send(request);
    const auto line = process.receive();
    const reply::Any heard = line ? reply::parse(*line) : reply::Event();
    if (const auto* ended = std::get_if<reply::Ended>(&heard)) {
      return ended->code;
    }
    throw Fault("Python stopped while it compiled the examples: " + process.take_err());
  };
  ask(set_up);
  Translations::Table table;
  for (const std::string& run : requests) {
    if (run.size() <= max_request_bytes && !table.contains(run)) {
      table.emplace(run, request::with_code(run, ask(request::translate(run))));
    }
  }
  return table;
}

}  // namespace

const Translations::Table& Translations::of(const Harness& harness, const Venue& venue,
                                            const std::string& set_up,
                                            const std::vector<std::string>& requests) {
  std::string key = set_up + join(requests, "");
  const std::scoped_lock lock(mutex_);
  auto found = tables_.find(key);
  if (found == tables_.end()) {
    found = tables_.emplace(std::move(key), translate(harness, venue, set_up, requests)).first;
  }
  return found->second;
}

}  // namespace grader::python
