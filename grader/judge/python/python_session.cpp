#include "grader/judge/python/python_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grader/judge/dependencies.hpp"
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

bool has_public_steps(std::span<const Case> cases) {
  return std::ranges::any_of(
      cases, [](const Case& each) { return !std::ranges::all_of(each.steps, &Step::hidden); });
}

}  // namespace

std::string Plan::request_to_run(const Step& step) const {
  const Client client = client_of(step);
  return request::run(step, client.part, client.evidence != nullptr);
}

PythonSession::PythonSession(const Plan& plan)
    : Session(plan.hearing.venue),
      plan_(plan),
      translated_(plan.harness.translations().of(plan, for_starting(turn_limits()))) {
  if (const std::string set_up = request::set_up(plan.hearing.assignment, plan.setup);
      !take_spare(set_up)) {
    start(set_up);
  }
}

PythonSession::~PythonSession() {
  if (plan_.spare != nullptr && is_sound() && plan_.setup.libraries.empty()) {
    plan_.spare->connection = std::move(connection_);
  }
}

bool PythonSession::take_spare(const std::string& set_up) {
  if (plan_.spare == nullptr) {
    return false;
  }
  Spare left = std::exchange(*plan_.spare, {});
  if (!left.connection || !plan_.setup.libraries.empty() || translated_.empty() ||
      !std::ranges::all_of(translated_, &Translations::Requests::are_contained)) {
    return false;
  }
  // The process has the last word on whether it forgets, so it must not be able to gain by lying.
  if (left.knows_hidden_steps && has_public_steps(plan_.cases)) {
    return false;
  }
  connection_ = std::move(left.connection);
  try {
    connection_->begin_step(turn_limits());
    connection_->process().send(set_up);
    await();
    plan_.spare->knows_hidden_steps = left.knows_hidden_steps;
    return true;
  } catch (const Failure&) {
    connection_.reset();
    return false;
  }
}

void PythonSession::start(const std::string& set_up) {
  connection_ = std::make_unique<Connection>(
      interpreted, venue(), for_starting(turn_limits()),
      [&](const fs::path& scratch) { return lay_out(plan_, scratch); });
  std::optional<std::string> error;
  try {
    connection_->process().send(set_up);
    error = await().raised;
  } catch (const Failure& failure) {
    error = name_of(failure.verdict) + " " + connection_->standard_error();
  }
  if (error) {
    throw Fault(fmt::format("{} did not start with the assignment's libraries and limits: {}",
                            plan_.harness.interpreter().executable().string(), trim(*error)));
  }
}

Attempt PythonSession::replay(const Case& where, const Step& step) {
  Attempt attempt{.step = &step};
  const Client client = plan_.client_of(step);
  read_input_ = false;
  if (plan_.spare != nullptr) {
    plan_.spare->knows_hidden_steps |= step.hidden;
  }
  try {
    if (std::exchange(case_, &where) != &where) {
      connection_->begin_step(turn_limits());
      connection_->process().send(request::open(where));
      await();
    }
    connection_->process().take_out();  // What a file prints as it is opened belongs to no step.
    connection_->process().take_err();
    connection_->begin_step(turn_limits());
    if (plan_.stand_ins != nullptr) {
      plan_.stand_ins->begin_step(step);
    }
    send_run(where, step);
    const reply::Ended ended = await(client.evidence);
    printed_ = connection_->process().take_out();
    judge(ended, client, attempt);
  } catch (const Failure& failure) {
    lose();
    printed_ = connection_->process().take_out();
    attempt.stop(failure);
  }
  return attempt;
}

void PythonSession::send_run(const Case& where, const Step& step) {
  for (std::size_t index = 0; index < translated_.size(); ++index) {
    const auto& requests = translated_[index].by_step;
    if (&plan_.cases[index] == &where && !requests[index_of(where, step)].empty()) {
      connection_->process().send(requests[index_of(where, step)]);
      return;
    }
  }
  connection_->process().send(plan_.request_to_run(step));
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
  attempt.standard_error = abbreviate(connection_->standard_error(), max_error_bytes);
  attempt.read_input = read_input_ || (attempt.stopped && attempt.stopped->key == "python.import" &&
                                       attempt.stopped->blanks.at("error").starts_with("EOFError"));
  if (attempt.stopped) {
    return;
  }
  try {
    connection_->process().send(request::sides());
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
      reply::Any heard = reply::parse(connection_->receive_line());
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
    connection_->process().send(
        request::stand_in(stand_ins->find(function, arguments), stand_ins->is_recording()));
  } else if (stand_ins->is_recording()) {
    stand_ins->record(*declared, arguments, answer);
  }
}

}  // namespace grader::python
