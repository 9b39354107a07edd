#include "grader/sheets/roster.hpp"

#include <gmock/gmock.h>

#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::ThrowsMessage;

Roster read(std::string_view bytes) {
  const TempDir folder;
  write_file(folder / "class.csv", bytes);
  return read_roster(folder / "class.csv");
}

TEST(Roster, Moodle) {
  const Roster roster = read(
      "Identificador,Nom complet,Adreça electrònica,Grup,Darrera modificació (qualificació)\n"
      "Participant4711,Núria Puig,npuig@example.org,Equip Blau,-\n");
  EXPECT_EQ(roster.kind, Roster::Kind::moodle);
  EXPECT_EQ(roster.people[0].id, "4711");
  EXPECT_EQ(roster.people[0].name, "Núria Puig");
  EXPECT_EQ(roster.people[0].group, "Equip Blau");
  EXPECT_THAT(roster.people[0].keys, IsSupersetOf({"npuig", "npuig@example.org", "Núria Puig"}));
}

TEST(Roster, CanvasRowsAboutColumnsAreNobody) {
  const Roster roster = read(
      "Student,ID,SIS User ID,SIS Login ID,Section,Exam (9)\n"
      ",,,,,Manual Posting\n"
      "    Points Possible,,,,,10.00\n"
      "\"Puig, Núria\",31,0042,npuig,A,\n");
  EXPECT_EQ(roster.kind, Roster::Kind::canvas);
  ASSERT_EQ(roster.people.size(), 1);
  EXPECT_EQ(roster.people[0].id, "31");
  EXPECT_EQ(roster.people[0].row, 2);
  EXPECT_THAT(roster.people[0].keys, IsSupersetOf({"0042", "npuig", "Núria Puig", "Puig Núria"}));
}

TEST(Roster, Classroom) {
  const Roster roster = read(
      "identifier,github_username,github_id,name,group_name\n"
      "s01,nuria-p,77,Núria,blau\n"
      "s02,,,,\n");
  EXPECT_EQ(roster.kind, Roster::Kind::classroom);
  EXPECT_THAT(roster.people[0].keys, IsSupersetOf({"nuria-p"}));
  EXPECT_EQ(roster.people[0].group, "blau");
  EXPECT_EQ(roster.people[1].id, "s02");
}

TEST(Roster, AnySheetGoesByItsBestKey) {
  EXPECT_EQ(read("Nom;Cognoms;Correu;DNI\nNúria;Puig;n@example.org;007\n").people[0].id, "007");
  EXPECT_EQ(read("Name,E-mail\nNúria,n@example.org\n").people[0].id, "n@example.org");
  EXPECT_EQ(read("Apellidos,Nombre\nPuig,Núria\n").people[0].id, "Núria Puig");
  EXPECT_EQ(read("ID number,Email\n7,n@example.org\n,p@example.org\n").people[1].id,
            "p@example.org");
  EXPECT_EQ(read("ID number,Name\n,Núria\n").people[0].id, "Núria");
}

TEST(Roster, AnIdWithZeroDecimalsStaysAsWrittenAndAlsoGoesByItsNumber) {
  for (const std::string id : {"7.0", "7.00", "7,0"}) {
    const Person person = read("id;name\n" + id + ";Anna\nx8;Pau\n").people[0];
    EXPECT_EQ(person.id, id);
    EXPECT_THAT(person.keys, IsSupersetOf({"7"})) << id;
  }
}

TEST(Roster, NobodyIsLostOrCountedTwice) {
  EXPECT_EQ(read("id,name\n1,Anna\n1,Anna\n").people.size(), 1);
  for (const auto& [bytes, cause] : {std::pair{"id,name\n1,Anna\n1,Pau\n", "also on line 2"},
                                     {"name\nAnna\nAnna\n", "also on line 2"},
                                     {"id,name\n1,Anna\n,Pau\n", "csv:3: this row does not say"},
                                     {"Identifier\nParticipant 1\nTotal\n", "csv:3: \"Total\""},
                                     {"id,name\n", "nobody"}}) {
    EXPECT_THAT([text = bytes] { read(text); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace grader
