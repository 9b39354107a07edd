#include "grader/store/merge.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

GradedShard shard_of(const TempDir& folder, const std::vector<std::string>& ids) {
  GradedShard shard{{folder.path(), {}}, {}, {.parts = {{.name = "f", .points = {1, 1}}}}};
  for (const std::string& id : ids) {
    shard.ledger.students.push_back({StudentIdentity{id}});
  }
  return shard;
}

TEST(Merging, AnOverrideStaysWithItsStudentWhenTheShardsInterleave) {
  const TempDir first;
  const TempDir second;
  const TempDir whole;
  write_file(first / "overrides.csv", "student,part,points,reason\nd,f,0.5,why\n");
  const Merge merge({shard_of(first, {"b", "d"}), shard_of(second, {"a", "c"})});
  Ledger ledger = merge.ledger();
  const auto has_id = [](const char* id) { return testing::Field(&LedgerEntry::id, id); };
  EXPECT_THAT(ledger.students,
              testing::ElementsAre(has_id("a"), has_id("b"), has_id("c"), has_id("d")));

  OverrideSheet sheet;
  EXPECT_EQ(merge.bring(ledger, sheet, {whole.path(), {}}), 1U);
  EXPECT_EQ(sheet.resolve(ledger), (Overrides{{{3, 0}, {{50}, "why"}}}));
}

}  // namespace
}  // namespace grader
