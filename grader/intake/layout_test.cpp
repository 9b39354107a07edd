#include "grader/intake/layout.hpp"

#include <gmock/gmock.h>

#include <set>
#include <string>
#include <vector>

#include "grader/intake/file_names.hpp"
#include "grader/intake/person_names.hpp"
#include "grader/intake/store.hpp"
#include "grader/util/files.hpp"

namespace grader::intake {
namespace {

using testing::ElementsAre;

/// Lays out a folder named "class" with these files. Only the names in the result can be used.
DownloadLayout layout_of(const std::vector<std::string>& files,
                         const std::set<std::string>& roster = {}) {
  const TempDir folder;
  for (const std::string& file : files) {
    write_file(folder / "class" / file, "work");
  }
  Store store;
  return lay_out(folder / "class", {}, {}, roster, store);
}

std::vector<std::string> ids_of(const DownloadLayout& layout) {
  std::vector<std::string> ids;
  ids.reserve(layout.hand_ins.size());
  for (const HandIn& each : layout.hand_ins) {
    ids.push_back(each.id);
  }
  return ids;
}

TEST(Layout, AFolderOrAnArchiveIsAStudentAndALooseFileIsNobodys) {
  const auto layout =
      layout_of({"anna/ex1.cpp", "biel/ex1.cpp", "carla.tar.gz", "ex1.cpp", "__MACOSX/ex1.cpp"});
  EXPECT_THAT(ids_of(layout), ElementsAre("anna", "biel", "carla"));
  EXPECT_THAT(layout.strays, ElementsAre("class/ex1.cpp"));
}

TEST(Layout, MoodlesNumbersKeepNamesakesApart) {
  const auto layout = layout_of({"download/Pau Serra_4711_assignsubmission_file/ex1.cpp",
                                 "download/Pau Serra_4711_assignsubmission_onlinetext/text.html",
                                 "download/Pau Serra_4712_assignsubmission_file_ex_1.cpp"});
  ASSERT_THAT(ids_of(layout), ElementsAre("4711", "4712"));
  EXPECT_EQ(layout.hand_ins[0].entries.size(), 2U);
  EXPECT_EQ(layout.hand_ins[1].lms, Lms::moodle);
  EXPECT_EQ(layout.hand_ins[1].owner, "Pau Serra");
  EXPECT_EQ(layout.hand_ins[1].entries.at(0).name, "ex_1.cpp");
}

TEST(Layout, CanvasGivesTheUsersNumberAndNotesLateness) {
  const auto layout =
      layout_of({"puignuria_LATE_4711_90210_ex1.cpp", "serrapau_4712_90211_ex_1.cpp"});
  ASSERT_THAT(ids_of(layout), ElementsAre("4711", "4712"));
  EXPECT_TRUE(layout.hand_ins[0].is_late);
  EXPECT_FALSE(layout.hand_ins[1].is_late);
  EXPECT_EQ(layout.hand_ins[1].lms, Lms::canvas);
  EXPECT_EQ(layout.hand_ins[1].entries.at(0).name, "ex_1.cpp");
}

TEST(Layout, TheRosterTellsACanvasGroupsNumberFromAUsers) {
  const std::vector<std::string> files = {"team_7_4713_90211_ex1.cpp"};
  EXPECT_THAT(ids_of(layout_of(files, {"4713"})), ElementsAre("4713"));
  EXPECT_THAT(ids_of(layout_of(files, {"7"})), ElementsAre("7"));
}

TEST(Layout, ArchivesThatShareTwoNumbersAreNotOneCanvasUser) {
  EXPECT_THAT(ids_of(layout_of({"exam_2031_12_anna.zip", "exam_2031_12_biel.zip"})),
              ElementsAre("exam_2031_12_anna", "exam_2031_12_biel"));
}

TEST(FileNames, LoseTheMarkOfACopyAndAnAddedExtension) {
  for (const char* name :
       {"ex1 (1).cpp", "ex1-2.cpp", "ex1 - Copy.cpp", "ex1.cpp.txt", "work/ex1 (1).cpp.txt"}) {
    EXPECT_EQ(original_name(name), "ex1.cpp") << name;
  }
  for (const char* name : {"ex1_final.cpp", "ex1b.py", "ex12.cpp", "ex1.txt", "ex1.cpp~"}) {
    EXPECT_THAT(earlier_names(name), ElementsAre(std::string(name)));
  }
}

TEST(PersonNames, AgreeIfWordsAreLeftOutOrReorderedButNotChanged) {
  EXPECT_TRUE(names_agree("Núria Puig Serra", "PUIG, Nuria"));
  EXPECT_TRUE(names_agree("Núria Puig", "puignuria"));
  EXPECT_FALSE(names_agree("Núria Puig", "Núria Serra"));
}

}  // namespace
}  // namespace grader::intake
