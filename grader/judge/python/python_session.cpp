#include "grader/judge/python/python_session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/judge/python/events.hpp"
#include "grader/judge/python/explanations.hpp"
#include "grader/steps/matching.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::python {
namespace {

using Kind = reply::Trouble::Kind;

const Program interpreted{.origin = Program::Origin::python};

/// Starting Python and its libraries is not the student's time.
sandbox::Limits for_starting(sandbox::Limits limits) {
  limits.cpu = limits.wall = std::chrono::minutes(2);
  limits.output.count = std::size_t{64} << 20;
  return limits;
}

sandbox::Command lay_out(const Plan& plan, const fs::path& scratch) {
  for (const SourceFile& file : python_sources(plan.hearing.programs)) {
    write_file(scratch / file.name, file.text);
  }
  return plan.harness.command(scratch, plan.setup.libraries);
}

}  // namespace

PythonSession::PythonSession(const Plan& plan)
    : Session(plan.hearing.venue),
      plan_(plan),
      connection_(interpreted, venue(), for_starting(turn_limits()),
                  [&](const fs::path& scratch) { return lay_out(plan, scratch); }) {
  std::optional<std::string> error;
  try {
    connection_.process().send(request::set_up(plan.hearing.assignment, plan.setup));
    error = await().raised;
  } catch (const Failure& failure) {
    error = name_of(failure.verdict) + " " + connection_.standard_error();
  }
  if (error) {
    throw Fault(fmt::format("{} did not start with the assignment's libraries and limits: {}",
                            plan.harness.interpreter().executable().string(), trim(*error)));
  }
}

Attempt PythonSession::replay(const Case& where, const Step& step) {
  Attempt attempt{.step = &step};
  const Client client = plan_.client_of(step);
  read_input_ = false;
  try {
    if (std::exchange(case_, &where) != &where) {
      open(where);
    }
    connection_.process().take_out();  // What a file prints as it is opened belongs to no step.
    connection_.process().take_err();
    connection_.begin_step(turn_limits());
    if (plan_.stand_ins != nullptr) {
      plan_.stand_ins->begin_step(step);
    }
    send_run(step, client.part);
    const reply::Ended ended = await(client.evidence);
    printed_ = connection_.process().take_out();
    judge(ended, client, attempt);
  } catch (const Failure& failure) {
    lose();
    printed_ = connection_.process().take_out();
    attempt.stop(failure);
  }
  return attempt;
}

void PythonSession::open(const Case& where) {
  if (plan_.is_for_everyone) {
    std::vector<std::string> requests;
    for (const Step& step : where.steps) {
      if (!step.hidden || !plan_.hearing.public_only) {
        requests.push_back(request::run(step, plan_.client_of(step).part));
      }
    }
    request::Setup anyones = plan_.setup;
    anyones.files.clear();
    translated_ = &plan_.harness.translations().of(
        plan_.harness, venue(), request::set_up(plan_.hearing.assignment, anyones), requests);
  }
  connection_.begin_step(turn_limits());
  connection_.process().send(request::open(where));
  await();
}

void PythonSession::send_run(const Step& step, const Part* part) {
  const std::string run = request::run(step, part);
  const bool is_translated = translated_ != nullptr && translated_->contains(run);
  connection_.process().send(is_translated ? translated_->at(run) : run);
}

void PythonSession::judge(const reply::Ended& ended, const Client& client, Attempt& attempt) {
  const Step& step = *attempt.step;
  const auto options = steps::MatchOptions::named(step.options);
  const Kind kind = ended.trouble ? ended.trouble->kind : Kind::exception;
  if (client.evidence != nullptr && step.part == client.part->name) {
    const bool raised_there = kind == Kind::exception || kind == Kind::recursion;
    client.evidence->ran |= !ended.trouble || (raised_there && !ended.trouble->file.empty());
  }
  if (!ended.trouble) {
    const auto tolerance = client.part == nullptr ? steps::Tolerance() : client.part->tolerance;
    if (!step.raises.empty() || !steps::python_matches(printed_, step.want, options, tolerance)) {
      attempt.verdict = Verdict::wrong_answer;
    }
  } else if (step.raises.empty() || !ended.raised || kind == Kind::import ||
             !steps::matches_exception(*ended.raised, step.raises, options)) {
    stop_for(*ended.trouble, plan_.hearing.programs, venue().limits, attempt);
    if (kind == Kind::exception && !step.raises.empty()) {
      attempt.verdict = Verdict::wrong_answer;
    } else if (kind == Kind::memory) {
      lose();  // What it still holds would fail the next step too.
    }
  }
}

void PythonSession::describe(Attempt& attempt) {
  attempt.got = abbreviate(printed_, max_shown_bytes);
  attempt.standard_error = abbreviate(connection_.standard_error(), max_error_bytes);
  attempt.read_input = read_input_ || (attempt.stopped && attempt.stopped->key == "python.import" &&
                                       attempt.stopped->blanks.at("error").starts_with("EOFError"));
  if (attempt.stopped) {
    return;
  }
  try {
    connection_.process().send(request::sides());
    const reply::Ended ended = await();
    attempt.shown = abbreviate(ended.shown, max_shown_bytes);
    if (const auto& sides = ended.sides; !sides.empty()) {
      attempt.sides = {abbreviate(sides[0], max_shown_bytes), abbreviate(sides[1], 10),
                       abbreviate(sides[2], max_shown_bytes)};
    }
  } catch (const Failure&) {  // Spelling an object runs the student's code.
    lose();
  }
}

reply::Ended PythonSession::await(Evidence* evidence) {
  try {
    while (true) {
      reply::Any heard = reply::parse(connection_.receive_line());
      if (const auto* event = std::get_if<reply::Event>(&heard)) {
        hear(*event, evidence);
      } else if (const auto* call = std::get_if<reply::Call>(&heard)) {
        serve(*call);
      } else {
        return std::get<reply::Ended>(std::move(heard));
      }
    }
  } catch (const MalformedReply& error) {
    throw Connection::confusion(error.what());
  } catch (const steps::Exhausted& exhausted) {
    throw Failure{Verdict::output_limit, {"limit.value", {{"cause", exhausted.what()}}}};
  }
}

void PythonSession::hear(const reply::Event& event, Evidence* evidence) {
  constexpr std::size_t max_set_aside = 200;
  const auto is_known = [&](const reply::Trouble& known) {
    return known.file == event.trouble->file && known.line == event.trouble->line;
  };
  if (event.event == "fault") {
    throw Fault("the Python harness failed: " + event.detail);
  }
  if (event.event == "input") {
    read_input_ = true;
  } else if (event.trouble) {
    if (plan_.set_aside.size() < max_set_aside && std::ranges::none_of(plan_.set_aside, is_known)) {
      plan_.set_aside.push_back(*event.trouble);
    }
  } else if (evidence != nullptr) {
    note_event(*evidence, event);
  }
}

void PythonSession::serve(const reply::Call& asked) {
  const auto& [function, arguments, answer] = asked.call;
  StandIns* stand_ins = plan_.stand_ins;
  const Declaration* declared =
      stand_ins == nullptr ? nullptr : stand_ins->declaration_of(function);
  if (declared == nullptr) {
    throw Connection::confusion("a call to what has no stand-in");
  }
  if (!asked.is_answered) {
    connection_.process().send(
        request::stand_in(stand_ins->find(function, arguments), stand_ins->is_recording()));
  } else if (stand_ins->is_recording()) {
    stand_ins->record(*declared, arguments, answer);
  }
}

}  // namespace grader::python
