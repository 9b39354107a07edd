#include "grader/store/stored.hpp"

#include <gtest/gtest.h>

#include "grader/store/shard.hpp"
#include "grader/util/errors.hpp"

namespace grader {
namespace {

using namespace std::string_literals;

SubmittedFiles one_of_each_kind() {
  return {{"a", {{submitted::Absent{}}, {submitted::Empty{}, "a.cpp"}}},
          {"b", {{submitted::Undecided{{"unreadable", {{"file", "b\xff"}, {"detail", ""}}}}}}},
          {"c", {{submitted::Source{Language{2}, {{"c.py", "núvol\0\x1b"s}, {"empty.py", ""}}}}}},
          {"d", {{submitted::Executable{"\x7f\xff\0"s}}}}};
}

TEST(Stored, EveryByteComesBack) {
  const std::string text = stored_text(one_of_each_kind());
  const auto back = parse_stored<SubmittedFiles>(text, "file");
  EXPECT_EQ(stored_text(back), text);
  EXPECT_EQ(std::get<submitted::Undecided>(back.at("b")[0].content).why,
            (Message{"unreadable", {{"file", "b\xff"}, {"detail", ""}}}));
  EXPECT_EQ(std::get<submitted::Source>(back.at("c")[0].content).files[0].text, "núvol\0\x1b"s);
  EXPECT_EQ(std::get<submitted::Executable>(back.at("d")[0].content).bytes, "\x7f\xff\0"s);
}

TEST(Stored, AFileCutAnywhereIsRefused) {
  const std::string text = stored_text(one_of_each_kind());
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_THROW(parse_stored<SubmittedFiles>(text.substr(0, size), "file"), InputError) << size;
  }
}

TEST(Stored, ANewerFormatOrAnotherShapeIsRefused) {
  EXPECT_THROW(parse_stored<SubmittedFiles>(R"({"format": 3, "kept": {}})", "file"), InputError);
  EXPECT_THROW(parse_stored<Ledger>(R"({"format": 1, "kept": {}})", "file"), InputError);
  EXPECT_THROW(parse_stored<FullRun>(R"({"format": 1, "kept": []})", "file"), InputError);
}

TEST(StoredShards, FollowTheHashOfTheId) {
  // The indices were computed with Python's hashlib, by the rule in docs/clusters.md.
  for (std::size_t index = 1; index <= 50; ++index) {
    const Shard shard{index, 50};
    EXPECT_EQ(shard.has("anna"), index == 47);
    EXPECT_EQ(shard.has("4711"), index == 11);
    EXPECT_EQ(shard.has("Núria"), index == 19);
  }
}

}  // namespace
}  // namespace grader
