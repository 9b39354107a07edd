#include "grader/store/overrides.hpp"

#include <gtest/gtest.h>

#include <string>

#include "grader/store/override_log.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

constexpr PartOfStudent nuria{0, 0};
constexpr PartOfStudent pau{1, 0};

TEST(OverridePoints, LieWithinThePartAndHaveAtMostTwoDecimals) {
  EXPECT_EQ(read_points("0,75", {100}), Points{75});
  EXPECT_EQ(read_points("0.29", {100}), Points{29});
  EXPECT_EQ(read_points("1", {100}), Points{100});
  for (const char* text : {"1.01", "-0.01", "0.755", "", "half", "nan"}) {
    EXPECT_THROW(read_points(text, {100}), InputError) << text;
  }
}

/// A class of two, with one part that is worth a point.
class OverridesFile : public testing::Test {
 protected:
  OverridesFile() {
    ledger_.parts.push_back({.name = "twice", .points = {1, 1}});
    ledger_.students.push_back({StudentIdentity{"4711", "Núria Puig"}});
    ledger_.students.push_back({StudentIdentity{"4712", "Pau Serra"}});
  }

  /// Makes these the overrides in force, and returns the text of their overrides.csv.
  std::string decide(const Overrides& overrides) {
    log_overrides(ledger_, overrides);
    ledger_.sheet_version = overrides_version(ledger_);
    OverrideSheet sheet;
    sheet.set(ledger_, overrides);
    return sheet.text(ledger_.sheet_version);
  }

  /// The overrides that the next command applies, once `text` is saved as overrides.csv.
  Overrides after_saving(const std::string& text) const {
    write_file(folder_ / "overrides.csv", text);
    return without_saving();
  }

  Overrides without_saving() const {
    OverrideSheet sheet(folder_ / "overrides.csv");
    restore_overrides(sheet, ledger_);
    return sheet.resolve(ledger_);
  }

 private:
  TempDir folder_;
  Ledger ledger_;
};

TEST_F(OverridesFile, ARowNamesAStudentByIdOrByName) {
  const std::string header = decide({});
  EXPECT_EQ(after_saving(header + "4711,Puig,twice,0.5,a\nPau Serra,,twice,1,b\n"),
            (Overrides{{nuria, {{50}, "a"}}, {pau, {{100}, "b"}}}));
}

TEST_F(OverridesFile, AnIdMayHaveTheDecimalsThatASpreadsheetGaveIt) {
  EXPECT_EQ(after_saving(decide({}) + "4711.0,,twice,0.5,a\n"), (Overrides{{nuria, {{50}, "a"}}}));
}

TEST_F(OverridesFile, ARowIsRefusedWithAnotherStudentsNameOrNoReason) {
  const std::string header = decide({});
  EXPECT_THROW(after_saving(header + "4711,Pau Serra,twice,1,a\n"), InputError);
  EXPECT_THROW(after_saving(header + "4711,,twice,1,\n"), InputError);
}

TEST_F(OverridesFile, DeletingARowOfTheCurrentFileRemovesTheOverride) {
  const std::string text = decide({{nuria, {{50}, "a"}}, {pau, {{100}, "b"}}});
  EXPECT_EQ(after_saving(text.substr(0, text.rfind("4712"))), (Overrides{{nuria, {{50}, "a"}}}));
}

TEST_F(OverridesFile, AMissingFileIsRestoredFromTheLog) {
  const Overrides given = {{nuria, {{50}, "a"}}};
  decide(given);
  EXPECT_EQ(without_saving(), given);
}

TEST_F(OverridesFile, AnOlderCopyUndoesNoLaterDecision) {
  const std::string older = decide({{nuria, {{50}, "a"}}});
  const Overrides changed = {{nuria, {{75}, "b"}}, {pau, {{100}, "c"}}};
  decide(changed);
  EXPECT_EQ(after_saving(older), changed);
  decide({});
  EXPECT_EQ(after_saving(older), Overrides());
}

TEST_F(OverridesFile, AnOlderCopyBringsBackNoEarlierReason) {
  const std::string older = decide({{nuria, {{50}, "a"}}});
  const Overrides reworded = {{nuria, {{50}, "b"}}};
  decide(reworded);
  EXPECT_EQ(after_saving(older), reworded);
}

TEST_F(OverridesFile, ARowAddedToAnOlderCopyCounts) {
  const std::string older = decide({});
  decide({{nuria, {{50}, "a"}}});
  EXPECT_EQ(after_saving(older + "4712,,twice,1,b\n"),
            (Overrides{{nuria, {{50}, "a"}}, {pau, {{100}, "b"}}}));
}

}  // namespace
}  // namespace grader
