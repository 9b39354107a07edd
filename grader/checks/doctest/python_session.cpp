#include "grader/checks/doctest/python_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "grader/assignment/showing.hpp"
#include "grader/checks/doctest/explanations.hpp"
#include "grader/checks/doctest/modules.hpp"
#include "grader/run/dependencies.hpp"
#include "grader/run/reply_fields.hpp"
#include "grader/run/runnable.hpp"
#include "grader/steps/matching.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::python {
namespace {

using Kind = reply::Trouble::Kind;

/// Generous limits for starting Python and its libraries, which is not charged to the student.
sandbox::Limits for_starting(sandbox::Limits limits) {
  limits.cpu = limits.wall = std::chrono::minutes(2);
  limits.output.count = std::size_t{64} << 20;
  return limits;
}

sandbox::Command lay_out(const SessionPlan& plan, const fs::path& scratch) {
  write_files(scratch, python_sources(plan.context.artifacts));
  return plan.harness.command(scratch, plan.setup.libraries);
}

bool has_public_steps(std::span<const Case> cases) {
  return std::ranges::any_of(
      cases, [](const Case& each) { return !std::ranges::all_of(each.steps, &Step::hidden); });
}

/// Whether no declared result can hold an object. Then no object may equal an expected value.
bool gives_only_plain_data(const Exercise& exercise) {
  return std::ranges::none_of(exercise.interface, [](const Declaration& each) {
    return each.result.involves(Type::Kind::object) || each.result.involves(Type::Kind::any);
  });
}

}  // namespace

Expectation SessionPlan::expectation(const Case& where, const Step& step) const {
  const Part* part = client_of(step).part;
  return {where, step, part,
          part == nullptr ? nullptr : context.assignment.find_exercise(part->exercise)};
}

std::string SessionPlan::request_to_run(const Case& where, const Step& step,
                                        const std::map<std::string, Withheld>& withheld) const {
  const Client client = client_of(step);
  const auto found = withheld.find(step.source);
  return request::run(found == withheld.end() ? step.source : found->second.source, client.part,
                      client.evidence != nullptr, expectation(where, step).comparison_tolerance());
}

PythonSession::PythonSession(const SessionPlan& plan)
    : Session(plan.context.run_environment),
      plan_(plan),
      withheld_(plan.harness.translations().withheld(plan, for_starting(turn_limits()))),
      translated_(plan.harness.translations().of(plan, for_starting(turn_limits()))) {
  if (const std::string set_up = request::set_up(plan.context.assignment, plan.setup,
                                                 python_sources(plan.context.artifacts));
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
  // A process can lie about forgetting its state, so one that saw hidden steps runs no public ones.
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
      run_environment(), for_starting(turn_limits()),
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
  step_ = &step;
  shown_.clear();
  decisions_.clear();
  odd_value_.clear();
  if (plan_.spare != nullptr) {
    plan_.spare->knows_hidden_steps |= step.hidden;
  }
  try {
    if (std::exchange(case_, &where) != &where) {
      connection_->begin_step(turn_limits());
      connection_->process().send(request::open(where));
      await();
    }
    connection_->process().take_out();  // Output from importing a file belongs to no step.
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
  const bool is_of_case = std::less_equal<>()(where.steps.data(), &step) &&
                          std::less<>()(&step, where.steps.data() + where.steps.size());
  for (std::size_t index = 0; is_of_case && index < translated_.size(); ++index) {
    const auto& requests = translated_[index].by_step;
    if (&plan_.cases[index] == &where && !requests[index_of(where, step)].empty()) {
      connection_->process().send(requests[index_of(where, step)]);
      return;
    }
  }
  connection_->process().send(plan_.request_to_run(where, step, withheld_));
}

Expectation PythonSession::expectation(const Case& where, const Step& step) const {
  Expectation expected = plan_.expectation(where, step);
  expected.uses_float = uses_float();
  return expected;
}

/// If the example is just one withheld question, the judge's answer counts, whatever was printed.
bool PythonSession::has_right_decision() const {
  const auto withheld = withheld_.find(step_->source);
  const std::string& want = step_->want;
  if (withheld == withheld_.end() || !withheld->second.is_whole ||
      (!want.empty() && want != "True\n" && want != "False\n")) {
    return true;
  }
  return !decisions_.empty() &&
         (!decisions_.at(0) || decisions_.at(0)->holds == (want != "False\n"));
}

bool PythonSession::has_right_output(const reply::Ended& ended, const Client& client) {
  const Step& step = *step_;
  Printing unrecorded;
  Printing& printing = client.evidence == nullptr ? unrecorded : client.evidence->printing;
  if (step.raises.empty() &&
      steps::python_matches(printed_, step.want, steps::MatchOptions::named(step.options))) {
    if (!ended.has_pieces && !printed_.empty()) {
      printing.as_answer.insert(&step);
    }
    return true;
  }
  steps::Transcript transcript;
  if (ended.has_pieces) {
    connection_->process().send(request::pieces());
    const Exercise* exercise = expectation(*case_, step).exercise;
    const auto calls = exercise == nullptr ? Showing().calls : showing_of(step, *exercise).calls;
    const bool is_yes_no = !calls.empty() && calls[0]->result.kind == Type::Kind::boolean;
    transcript = transcript_of(printed_, await().pieces, is_yes_no);
  } else {
    transcript.append(printed_);
  }
  shown_ = transcript.without(steps::Piece::Origin::student).text();
  return expectation(*case_, step).is_met_by(transcript, printing);
}

void PythonSession::judge(const reply::Ended& ended, const Client& client, Attempt& attempt) {
  const Step& step = *attempt.step;
  const Expectation expected = expectation(*case_, step);
  const Kind kind = ended.trouble ? ended.trouble->kind : Kind::exception;
  if (client.evidence != nullptr && step.part == client.part->name) {
    const bool raised_there = kind == Kind::exception || kind == Kind::recursion;
    client.evidence->ran |= !ended.trouble || (raised_there && !ended.trouble->file.empty());
  }
  if (!ended.trouble) {
    if (!has_right_output(ended, client) || !has_right_decision()) {
      attempt.verdict = Verdict::wrong_answer;
    }
  } else if (!ended.raised || kind == Kind::import ||
             !expected.is_met_by(ended.types, *ended.raised)) {
    stop_for(*ended.trouble, plan_.context.artifacts, run_environment().limits, attempt);
    if (kind == Kind::exception && expected.is_exception()) {
      attempt.verdict = Verdict::wrong_answer;
    } else if (kind == Kind::memory) {
      lose();  // The memory that the process still holds would fail the next step too.
    }
  }
}

void PythonSession::describe(Attempt& attempt) {
  attempt.got = abbreviate(printed_, max_shown_bytes);
  attempt.standard_error = abbreviate(connection_->standard_error(), max_error_bytes);
  attempt.read_input = read_input_ || (attempt.cause() == Cause::failed_import &&
                                       attempt.stopped->blanks.at("error").starts_with("EOFError"));
  if (attempt.stopped) {
    return;
  }
  attempt.shown = abbreviate(shown_, max_shown_bytes);
  const auto decision = decisions_.empty() ? std::nullopt : decisions_.begin()->second;
  if (decision && decision->sides && withheld_.at(step_->source).is_whole) {
    const auto spell = [&](const steps::Value& side) {
      const bool is_odd = !odd_value_.empty() && side.is<steps::None>();
      return abbreviate(is_odd ? odd_value_ : steps::repr(side), max_shown_bytes);
    };
    const auto& [left, op, right] = *decision->sides;
    attempt.sides = {spell(left), std::string(steps::symbol(op)), spell(right)};
    return;
  }
  try {
    connection_->process().send(request::sides());
    const reply::Ended ended = await();
    if (const auto& sides = ended.sides; !sides.empty()) {
      attempt.sides = {abbreviate(sides[0], max_shown_bytes), abbreviate(sides[1], 10),
                       abbreviate(sides[2], max_shown_bytes)};
    }
  } catch (const Failure&) {  // An object's repr runs the student's code.
    lose();
  }
}

reply::Ended PythonSession::await(Evidence* evidence) {
  try {
    while (true) {
      reply::Any received = reply::parse(connection_->receive_line());
      if (const auto* event = std::get_if<reply::Observation>(&received)) {
        handle(*event, evidence);
      } else if (const auto* call = std::get_if<reply::StandInCall>(&received)) {
        serve(*call);
      } else if (const auto* question = std::get_if<reply::Query>(&received)) {
        serve(*question);
      } else {
        return std::get<reply::Ended>(std::move(received));
      }
    }
  } catch (const MalformedReply& error) {
    throw Connection::confusion(error.what());
  } catch (const steps::Exhausted& exhausted) {
    throw Failure{Verdict::output_limit, {"limit.value", {{"cause", exhausted.what()}}}};
  }
}

void PythonSession::handle(const reply::Observation& event, Evidence* evidence) {
  constexpr std::size_t max_set_aside = 200;
  const auto is_known = [&](const reply::Trouble& known) {
    return known.file == event.trouble->file && known.line == event.trouble->line;
  };
  if (event.event == "fault") {
    // Not a Fault: the student's code shares the process, and may have caused or faked this event.
    throw Failure{Verdict::pending,
                  {"python.harness", {{"error", abbreviate(trim(event.detail), 200)}}}};
  }
  if (event.event == "input") {
    read_input_ = true;
  } else if (event.event == "single") {
    note_float();
  } else if (event.trouble) {
    if (plan_.set_aside.size() < max_set_aside && std::ranges::none_of(plan_.set_aside, is_known)) {
      plan_.set_aside.push_back(*event.trouble);
    }
  } else if (evidence != nullptr) {
    note_event(*evidence, event);
  }
}

void PythonSession::serve(const reply::StandInCall& asked) {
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

void PythonSession::serve(const reply::Query& asked) {
  // Each question may be asked only once, or the student's code could guess the expected value.
  const auto withheld = step_ == nullptr ? withheld_.end() : withheld_.find(step_->source);
  if (withheld == withheld_.end() || asked.number >= withheld->second.questions.size() ||
      decisions_.contains(asked.number)) {
    throw Connection::confusion("a question that the example does not ask");
  }
  const Withheld::Question& question = withheld->second.questions[asked.number];
  const Expectation expected = expectation(*case_, *step_);
  std::optional<QuestionResult>& decision = decisions_[asked.number];
  if (asked.value) {
    decision = decide(question, *asked.value, expected.comparison_tolerance());
  } else if (question.is_equation && step_->code && expected.exercise != nullptr &&
             gives_only_plain_data(*expected.exercise)) {
    decision = decide(question, steps::None(), {}).value_or(QuestionResult());
    decision->holds = false;
    odd_value_ = asked.spelling;
  }
  connection_->process().send(
      decision ? request::decision(decision->holds)
               : request::disclosure(question.source, withheld->second.is_whole));
}

}  // namespace grader::python
