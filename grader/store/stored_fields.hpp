#pragma once

#include "grader/store/stored.hpp"

// Each stored type names its fields once, for both writing and reading.

namespace grader::stored {

void fields(auto& io, Message& it) {
  io("key", it.key)("blanks", it.blanks);
}

void fields(auto& io, SourceFile& it) {
  io("name", it.name)("text", it.text);
}

void fields(auto& /*io*/, submitted::Empty& /*it*/) {}

void fields(auto& io, submitted::Absent& it) {
  io("similar", it.similar);
}

void fields(auto& io, submitted::Undecided& it) {
  io("why", it.why)("candidates", it.candidates);
}

void fields(auto& io, submitted::Source& it) {
  io("language", it.language)("files", it.files)("sha256", it.sha256);
  io("is_project", it.is_project)("as_handed_in", it.as_handed_in);
}

void fields(auto& io, submitted::Executable& it) {
  io("bytes", it.bytes);
}

void fields(auto& io, SubmittedFile& it) {
  io("content", it.content)("file", it.file)("rescues", it.rescues);
}

void fields(auto& io, StepQuote& it) {
  io("line", it.line)("call", it.call)("hidden", it.hidden);
}

void fields(auto& io, Attempt::Sides& it) {
  io("left", it.left)("op", it.op)("right", it.right);
}

void fields(auto& io, FailureEvidence& it) {
  io("context", it.context)("failed_step", it.failed_step)("expected", it.expected)("got", it.got);
  io("sides", it.sides)("stopped", it.stopped)("standard_error", it.standard_error);
  io("read_input", it.read_input)("follows_hidden", it.follows_hidden);
  io("remark", it.remark)("hints", it.hints)("failed_step_expected", it.failed_step_expected);
  io("feedback", it.stored_text);
}

void fields(auto& io, CheckEvidence& it) {
  io("id", it.id)("file", it.file)("step", it.step)("group", it.group)("input", it.input);
  io("is_trial", it.is_trial)("is_test", it.is_test)("verdict", it.verdict)("failure", it.failure);
  io("weight", it.weight)("passes_when_empty", it.passes_when_empty);
}

void fields(auto& io, RuleEvidence& it) {
  io("rule", it.rule)("verdict", it.verdict)("message", it.message)("penalty", it.penalty);
  io("quotes_public_step", it.quotes_public_step);
}

void fields(auto& io, Counterexample::Example& it) {
  io("source", it.source)("want", it.want);
}

void fields(auto& io, Counterexample& it) {
  io("examples", it.examples)("got", it.got)("stopped", it.stopped);
  io("may_be_forbidden", it.may_be_forbidden);
}

void fields(auto& io, PartEvidence& it) {
  io("name", it.name)("checks", it.checks)("rules", it.rules);
  io("weighting", it.weighting)("smallest", it.smallest)("covers", it.covers);
}

void fields(auto& io, ExerciseEvidence& it) {
  io("name", it.name)("file", it.file)("sha256", it.sha256)("sources", it.sources);
  io("rescues", it.rescues)("notes", it.notes)("doubt", it.doubt)("candidates", it.candidates);
}

void fields(auto& io, StudentEvidence& it) {
  io("compiler", it.compiler)("interpreter", it.interpreter)("exercises", it.exercises);
  io("parts", it.parts)("failed_examples", it.failed_examples);
}

void fields(auto& io, Tally& it) {
  io("share", it.share)("verdict", it.verdict)("passed", it.passed)("checks", it.checks);
  io("question", it.question);
}

void fields(auto& io, Run& it) {
  io("key", it.key)("work", it.work)("tools", it.tools)("round", it.round);
  io("tallies", it.tallies)("rescues", it.rescues)("doubts", it.doubts);
}

void fields(auto& io, FullRun& it) {
  io("run", it.run)("versions", it.versions)("evidence", it.evidence);
}

void fields(auto& io, Points& it) {
  io("hundredths", it.hundredths);
}

void fields(auto& io, StoredRepair& it) {
  io("student", it.student)("part", it.part)("code", it.code)("tests", it.tests)("share", it.share);
  io("file", it.repair.file)("edits", it.repair.edits)("diff", it.repair.diff);
  io("reason", it.repair.reason);
}

void fields(auto& io, OverrideBasis& it) {
  io("points", it.points)("max", it.max)("files", it.files);
}

void fields(auto& io, OverrideEvent& it) {
  io("time", it.time)("student", it.student)("part", it.part)("points", it.points);
  io("reason", it.reason);
}

void fields(auto& io, Decision& it) {
  io("kind", it.kind)("student", it.student)("part", it.part)("id", it.id);
  io("hundredths", it.points.hundredths)("text", it.text)("place", it.place)("number", it.number);
  io("code", it.code)("is_withdrawn", it.is_withdrawn);
}

void fields(auto& io, JournalEntry& it) {
  io("serial", it.serial)("time", it.time)("decisions", it.decisions);
}

void fields(auto& io, Lateness& it) {
  io("time", it.time)("days_in_moodle", it.days_in_moodle)("code", it.code);
  io("deadline", it.deadline)("days", it.days)("doubt", it.doubt);
}

void fields(auto& io, LateRates& it) {
  io("per_day", it.per_day)("cap", it.cap)("is_of_maximum", it.is_of_maximum);
}

void fields(auto& io, PreviousMark& it) {
  io("status", it.status)("score", it.score)("max", it.max);
}

void fields(auto& io, LedgerEntry& it) {
  io("id", it.id)("name", it.name)("lms", it.lms)("group", it.group)("notes", it.notes);
  io("work", it.work)("files", it.files)("is_gone", it.is_gone)("run", it.run);
  io("status", it.status)("reason", it.reason)("inputs", it.inputs);
  io("previous", it.previous)("earlier", it.earlier)("anchors", it.bases);
  io("lateness", it.lateness);
}

void fields(auto& io, LedgerPart& it) {
  io("name", it.name)("exercise", it.exercise)("points", it.points)("manual", it.manual);
  io("version", it.version)("has_secret_name", it.has_secret_name);
}

void fields(auto& io, GradeSettings& it) {
  io("assignment", it.assignment)("submissions", it.submissions)("roster", it.roster);
  io("python", it.python)("choices", it.choices);
  io("pass_mark", it.pass_mark)("pages_show_hidden", it.pages_show_hidden);
}

void fields(auto& io, Ledger& it) {
  io("assignment", it.assignment)("settings", it.settings)("round", it.round);
  io("parts", it.parts)("students", it.students);
  io("override_log", it.override_log)("sheet_version", it.sheet_version);
  io("late_rates", it.late_rates)("decisions", it.decisions)("journal_serial", it.journal_serial);
}

}  // namespace grader::stored
