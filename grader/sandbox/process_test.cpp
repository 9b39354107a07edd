#include <thread>

#include "grader/sandbox/fixture.hpp"
#include "grader/util/errors.hpp"

namespace grader::sandbox {
namespace {

using Channel = SandboxTest;

TEST_F(Channel, WhatWasPrintedArrivesWithTheLineAfterIt) {
  Process process = start_probe();
  for (int turn = 0; turn < 2000; ++turn) {
    process.begin_turn(limits);
    ASSERT_EQ(ask(process, "print " + std::to_string(turn)), "0");
    ASSERT_EQ(process.take_out(), std::to_string(turn));
  }
  EXPECT_EQ(ask(process, "flood_err 300"), "0");
  EXPECT_EQ(process.take_err().size(), 300 << 10);
}

TEST_F(Channel, LinesLargerThanAPipeCrossBothWays) {
  Process process = start_probe();
  const std::string first(1 << 20, 'a');
  const std::string second(1 << 20, 'b');
  process.send("reply " + first);
  process.send("reply " + second);
  for (const std::string& expected : {first, std::string("0"), second, std::string("0")}) {
    EXPECT_TRUE(process.receive() == expected);
  }
}

TEST_F(Channel, WholeLinesWrittenBeforeAnEndingAreDelivered) {
  Process process = start_probe({"reply", "a", "reply", "", "flood_channel", "1", "exit", "3"});
  EXPECT_EQ(process.receive(), "a");
  EXPECT_EQ(process.receive(), "");
  EXPECT_EQ(process.receive(), std::nullopt);
  EXPECT_EQ(process.ending(), (Ending{Reason::exited, 3}));
}

TEST_F(Channel, WritingToADeadProgramIsHarmless) {
  Process process = start_probe({"exit", "0"});
  process.receive();
  process.begin_turn(limits);
  EXPECT_EQ(ask(process, std::string(1 << 20, 'x')), std::nullopt);
  EXPECT_EQ(process.ending(), success);
}

TEST_F(Channel, EachTurnHasItsOwnAllowance) {
  limits.cpu = 150ms;
  limits.output = {3 << 10};
  Process process = start_probe();
  for (int turn = 0; turn < 4; ++turn) {
    process.begin_turn(limits);
    ASSERT_EQ(ask(process, "spin 50"), "0");
    ASSERT_EQ(ask(process, "flood_out 2"), "0");
    EXPECT_GE(process.turn_usage().cpu, 40ms);
  }
}

TEST_F(Channel, TimeBetweenCallsIsNotCharged) {
  limits.wall = 100ms;
  Process process = start_probe();
  process.send("flood_out 500");
  std::this_thread::sleep_for(250ms);
  EXPECT_EQ(process.receive(), "0");
}

TEST_F(Channel, ALineThatComesAfterALimitWasPassedIsNotDelivered) {
  command.limit_address_space = false;
  limits.memory = megabytes(16);
  limits.output = {1000};
  limits.cpu = 100ms;
  for (const auto& [act, reason] : {std::pair{"spin 110", Reason::cpu},
                                    {"eat 16", Reason::memory},
                                    {"flood_out 1", Reason::output}}) {
    Process process = start_probe();
    process.send(act);
    // The line is then waiting before we first look, unless the machine is busy.
    std::this_thread::sleep_for(reason == Reason::cpu ? 200ms : 0ms);
    EXPECT_EQ(process.receive(), std::nullopt) << act;
    EXPECT_EQ(process.ending().reason, reason) << act;
  }
}

TEST_F(Channel, ALineWithNoEndCountsAsOutput) {
  limits.output = {100 << 10};
  Process process = start_probe({"flood_channel", "500", "sleep", "15000"});
  EXPECT_EQ(process.receive(), std::nullopt);
  EXPECT_EQ(process.ending().reason, Reason::output);
}

TEST_F(Channel, ClosingItAndCarryingOnIsAnEnding) {
  for (const char* act : {"sleep", "spin"}) {
    Process process = start_probe({"close", "4", act, "15000"});
    EXPECT_EQ(process.receive(), std::nullopt);
    EXPECT_EQ(process.ending().reason, Reason::hung_up);
  }
  Process leaving = start_probe({"close", "4", "spin", "20", "exit", "3"});
  EXPECT_EQ(leaving.receive(), std::nullopt);
  EXPECT_EQ(leaving.ending(), (Ending{Reason::exited, 3}));
}

TEST_F(SandboxTest, StreamsCanBeFiles) {
  command.program = "/bin/cat";
  command.input = folder / "input";
  command.output = folder / "output";
  const std::string text(300'000, 'x');
  write_file(command.input, text);
  const Finished finished = probe({});
  EXPECT_EQ(finished.ending, success);
  EXPECT_EQ(finished.out, "");
  EXPECT_EQ(read_file(command.output), text);

  limits.output = {text.size() - 1};
  EXPECT_EQ(probe({}).ending.reason, Reason::output);
}

TEST_F(SandboxTest, OutputThatCannotBeKeptIsOurFault) {
  command.output = folder / "absent/output";
  EXPECT_THROW(probe({"print", "text"}), Fault);
}

TEST_F(SandboxTest, ALargeStackIsAllOfTheMemory) {
  command.large_stack = true;
  EXPECT_EQ(probe({"stack_limit"}).out, std::to_string(limits.memory.count));
}

}  // namespace
}  // namespace grader::sandbox
