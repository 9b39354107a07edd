#include "grader/checks/calls/call_session.hpp"

#include <algorithm>

#include "grader/checks/calls/signatures.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

/// The names that a C++ exception matches: its class, its bases and their Python equivalents.
std::vector<std::string> names_of(const CppException& thrown) {
  static const std::map<std::string, std::vector<std::string>> counterparts = {
      {"std::out_of_range", {"IndexError", "KeyError", "LookupError"}},
      {"std::invalid_argument", {"ValueError", "TypeError"}},
      {"std::domain_error", {"ValueError", "ZeroDivisionError", "ArithmeticError"}},
      {"std::overflow_error", {"OverflowError", "ArithmeticError"}},
      {"std::logic_error", {"AssertionError"}},
      {"std::runtime_error", {"RuntimeError"}}};
  std::vector<std::string> names = {thrown.type};
  names.insert(names.end(), thrown.bases.begin(), thrown.bases.end());
  const auto nearest =
      std::ranges::find_if(names, [](const auto& name) { return counterparts.contains(name); });
  if (nearest != names.end()) {
    const auto& in_python = counterparts.at(*nearest);
    names.insert(names.end(), in_python.begin(), in_python.end());
  }
  names.emplace_back("Exception");
  return names;
}

}  // namespace

CallSession::CallSession(const Artifacts& artifacts, const RunEnvironment& run_environment,
                         const Part& part, StandIns* stand_ins, Evidence* evidence)
    : Session(run_environment),
      artifacts_(artifacts),
      part_(part),
      evidence_(evidence != nullptr ? *evidence : unjudged_),
      stand_ins_(stand_ins),
      evaluator_(*this) {}

Remote& CallSession::remote_for(const steps::Callee& callee) {
  const Artifact* needed =
      artifacts_.at(callee.exercise.empty() ? part_.exercise : callee.exercise).get();
  for (auto other = artifacts_.begin(); !needed->exercise->declares(callee.name); ++other) {
    needed = other->second.get();  // The name is given code that only another exercise declares.
  }
  const CallServer* program = as_call_server(*needed);
  if (program == nullptr) {
    throw RefusedCall{needed->failure ? *needed->failure : mixed_languages(*needed)};
  }
  const auto found = remotes_.find(program->exercise->name);
  return found == remotes_.end() ? start(*program) : found->second;
}

Remote& CallSession::start(const CallServer& program) {
  const std::string& name = program.exercise->name;
  const Remote::Observer observer{part_, evidence_, evaluator_.transcript(),
                                  evaluator_.references(), [this] {
                                    note_float();
                                    evaluator_.set_tolerance(evaluator_.tolerance().for_float());
                                  }};
  Remote& remote =
      remotes_.try_emplace(name, program, run_environment(), turn_limits(), observer).first->second;
  remote.connection().open();
  remote.begin_step(turn_limits());
  return remote;
}

steps::Value CallSession::call(const steps::Callee& callee, steps::Values args) {
  const bool stands_in = stand_ins_ != nullptr && stand_ins_->applies_to(callee);
  if (const auto answer = stands_in ? stand_ins_->find(callee.name, args) : std::nullopt) {
    evaluator_.transcript().append(answer->printed);
    if (const Declaration* declared = stand_ins_->declaration_of(callee.name)) {
      evaluator_.references() = references_in(*answer, *declared);
    }
    return write_back(*answer, args);
  }
  Remote& remote = remote_for(callee);
  const auto signatures = remote.exercise().signatures(callee.name);
  const Answer answer = remote.call(callee.name + (signatures.empty() ? ".__init__" : ""), args);
  if (stands_in && stand_ins_->is_recording() && !signatures.empty()) {
    stand_ins_->record(*signatures.front(), args, answer);
  }
  return write_back(answer, args);
}

Expectation CallSession::expectation(const Case& where, const Step& step) const {
  return {where, step, &part_, artifacts_.at(part_.exercise)->exercise, uses_float()};
}

void CallSession::evaluate(const Case& where, const Step& step, Attempt& attempt) {
  const auto expected = [&] { return expectation(where, step); };
  try {
    evaluator_.set_tolerance(expected().comparison_tolerance());
    evaluator_.run(*step.code);
    if (!expected().is_met_by(evaluator_.transcript(), evidence_.printing)) {
      attempt.verdict = Verdict::wrong_answer;
    }
  } catch (const CppException& thrown) {
    if (!expected().is_met_by(names_of(thrown), thrown.message)) {
      attempt.stop({expected().is_exception() ? Verdict::wrong_answer : Verdict::runtime_error,
                    {"crash.exception", {{"exception", thrown.what()}}}});
    }
  } catch (const steps::Raised& raised) {
    if (!expected().is_exception() && dynamic_cast<const Misfit*>(&raised) != nullptr &&
        std::ranges::none_of(remotes_,
                             [](const auto& each) { return each.second.has_given_data(); })) {
      throw;  // The student's code gave no data yet, so the bad arguments are the teacher's.
    }
    if (!expected().is_met_by({raised.type}, raised.message)) {
      attempt.stop({Verdict::wrong_answer, {"unusable", {{"exception", raised.what()}}}});
    }
  } catch (const RefusedCall& refusal) {
    attempt.stop(refusal);
  } catch (const Failure& failure) {
    lose();
    attempt.stop(failure);
  } catch (const steps::Exhausted& exhausted) {
    lose();
    attempt.stop({Verdict::output_limit, {"limit.value", {{"cause", exhausted.what()}}}});
  }
}

void CallSession::describe(Attempt& attempt) {
  try {
    for (auto& [name, remote] : remotes_) {
      attempt.read_input |= remote.read_input();
      attempt.standard_error += abbreviate(remote.connection().standard_error(), max_error_bytes);
      remote.take_printed();
    }
    const auto& comparison = evaluator_.transcript().comparison;
    if (comparison && !attempt.stopped) {
      attempt.sides = {abbreviate(steps::repr(comparison->left), max_shown_bytes),
                       std::string(steps::symbol(comparison->op)),
                       abbreviate(steps::repr(comparison->right), max_shown_bytes)};
    }
  } catch (const Failure&) {  // An object's repr runs the student's code.
    lose();
  } catch (const steps::Raised&) {
  } catch (const steps::Exhausted&) {
    lose();
  }
  attempt.got = abbreviate(evaluator_.transcript().text(), max_shown_bytes);
  attempt.shown = abbreviate(evaluator_.transcript().without(steps::Piece::Origin::student).text(),
                             max_shown_bytes);
}

Attempt CallSession::replay(const Case& where, const Step& step) {
  for (auto& [name, remote] : remotes_) {
    remote.begin_step(turn_limits());
  }
  if (stand_ins_ != nullptr) {
    stand_ins_->begin_step(step);
  }

  Attempt attempt{.step = &step};
  evaluate(where, step, attempt);
  return attempt;
}

std::optional<Failure> CallSession::destroy_objects(Order order) {
  try {
    for (auto& [name, remote] : remotes_) {
      remote.begin_step(turn_limits());
      remote.destroy_objects(order == Order::newest_first ? "newest_first" : "oldest_first");
    }
  } catch (const Failure& failure) {
    lose();
    const Cause cause = cause_of(failure.message);
    if (cause != Cause::waited && cause != Cause::killed) {  // A busy machine can cause these.
      return failure.verdict == Verdict::runtime_error ? crash("crash.destructor") : failure;
    }
  } catch (const steps::Exhausted&) {
    lose();
  } catch (const steps::Raised&) {
    return crash("crash.destructor");
  }
  return std::nullopt;
}

std::map<std::string, std::string> CallSession::standard_errors() {
  std::map<std::string, std::string> all;
  for (auto& [name, remote] : remotes_) {
    all.emplace(name, remote.connection().standard_error());
  }
  return all;
}

sandbox::Usage CallSession::turn_usage() {
  sandbox::Usage most;
  for (auto& [name, remote] : remotes_) {
    most = std::ranges::max(most, remote.connection().process().turn_usage(), {},
                            &sandbox::Usage::cpu);
  }
  return most;
}

}  // namespace grader
