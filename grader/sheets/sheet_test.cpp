#include "grader/sheets/sheet.hpp"

#include <gmock/gmock.h>

#include <random>

#include "grader/sheets/cells.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"

namespace grader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Cells = std::vector<std::string>;

Sheet sheet_of(std::string_view bytes) {
  const TempDir folder;
  write_file(folder / "marks.csv", bytes);
  return read_sheet(folder / "marks.csv", {{"student"}, {"points", "puntuació"}});
}

std::string error_in(std::string_view bytes) {
  try {
    sheet_of(bytes).column({"points"});
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Sheet, ReadsTheSameHoweverItWasSaved) {
  for (const std::string_view bytes : {
           "student,points\nNúria,7.5\n",
           "\xef\xbb\xbfstudent,points\r\nNúria,\"7,5\"",
           "student;points\rN\xfaria;7,5\r",
           "sep=;\nstudent;points\nNúria;7,5\n\x1a",
           "student\tpoints\t\t\nNúria\t7,5\n\t\t\t\n",
           "Student;;\n\"Exam, January\";;\n;;\nStudent;PUNTUACIO;\n\nNúria;7,5;\n",
           " student , points \n \"Núria\" ,\u00a07.5\n student , points \n",
           ",points,student\n,7.5,Núria\n",
           "\"student,\"\"points\"\"\"\n\"Núria,\"\"7,5\"\"\"\n",
       }) {
    const Sheet sheet = sheet_of(bytes);
    ASSERT_EQ(sheet.rows.size(), 1) << bytes;
    EXPECT_EQ(sheet.rows[0].text(sheet.column({"student"})), "Núria") << bytes;
    EXPECT_EQ(cell_number(sheet.rows[0].text(sheet.column({"points", "puntuació"}))), 7.5) << bytes;
  }
}

TEST(Sheet, KnowsTheLineOfEachRow) {
  const Sheet sheet = sheet_of("Title\nstudent,points\n\"two\nlines\",1\n\nshort\n");
  EXPECT_EQ(sheet.rows[0].line, 3);
  EXPECT_EQ(sheet.rows[1].line, 6);
  EXPECT_THAT(sheet.rows[1].cells, ElementsAre("short", ""));
}

TEST(Sheet, KeepsQuotesThatAreText) {
  const Sheet sheet = sheet_of("student,points\n\"Quim\" Puig,5\"\n");
  EXPECT_THAT(sheet.rows[0].cells, ElementsAre("\"Quim\" Puig", "5\""));
}

TEST(Sheet, KeepsCommasInASingleColumn) {
  EXPECT_THAT(sheet_of("student\nPuig, Núria\n").rows[0].cells, ElementsAre("Puig, Núria"));
}

TEST(Sheet, SaysWhatIsWrongAndWhere) {
  EXPECT_THAT(error_in("student,points\na,1\nb,7,5\n"), HasSubstr("csv:3: 3 cells under 2"));
  EXPECT_THAT(error_in("student,points\n\"a,1\nb,2\n"), HasSubstr("csv:2: a cell opens"));
  EXPECT_THAT(error_in("student,points\n\"a,1\n\"b\",2\n"), HasSubstr("csv:2: a cell opens"));
  EXPECT_THAT(error_in("\nstudent,pts\n"), HasSubstr("csv:2: no column is named \"points\""));
  EXPECT_THAT(error_in("student,points,Points\n"), HasSubstr("two columns"));
  EXPECT_THAT(error_in("anna,3\n"), HasSubstr("no row names the columns"));
  EXPECT_THAT(error_in("PK\x03\x04"), HasSubstr("save it as CSV"));
  EXPECT_THAT(error_in("\r\n"), HasSubstr("empty"));
}

TEST(Sheet, RefusesWhatIsPastItsLimits) {
  std::string tall = "student,points\n";
  for (std::size_t i = 0; i <= Sheet::max_rows; ++i) {
    tall += "a\n";
  }
  EXPECT_THAT(error_in(tall), HasSubstr("limit of 50000 rows"));
  EXPECT_THAT(error_in("student" + std::string(Sheet::max_columns, ',') + "points\n"),
              HasSubstr("limit of 2000 columns"));
  EXPECT_THAT(error_in(std::string(Sheet::max_bytes + 1, 'a')), HasSubstr("limit"));
}

TEST(Sheet, ReadsBackWhatItWritesAndWritesNoFormula) {
  const Cells pieces = {"a", "ú", ",", ";", "\"", "\n", "\t", " ", "=", "+", "-", "@", "1", "\\"};
  std::mt19937 random(5);
  Cells written;
  std::string bytes = csv_row({"student", "points"});
  while (written.size() < 2000) {
    std::string cell;
    for (auto length = random() % 6; length > 0; --length) {
      cell += pieces[random() % pieces.size()];
    }
    bytes += csv_row({"x", cell});
    written.push_back(cell);
  }
  const Sheet sheet = sheet_of(bytes);
  ASSERT_EQ(sheet.rows.size(), written.size());
  for (std::size_t i = 0; i < written.size(); ++i) {
    EXPECT_EQ(sheet.rows[i].text(1), cell_text(written[i]));
    EXPECT_FALSE(is_formula(sheet.rows[i].cells[1])) << written[i];
  }
}

TEST(Cells, Numbers) {
  EXPECT_EQ(cell_number("1.000,50"), 1000.5);
  EXPECT_EQ(cell_number("1,000.50"), 1000.5);
  EXPECT_EQ(cell_number("10,000"), 10);
  EXPECT_EQ(cell_number("-,5"), -0.5);
  for (const auto* text : {"", "-", ".", "1e3", "nan", "50%", "1,2,3", "1,5.0", "1-2", "7 5"}) {
    EXPECT_EQ(cell_number(text), std::nullopt) << text;
  }
}

TEST(Cells, OnlyFormulasAreDefused) {
  EXPECT_EQ(csv_row({"=1+1", " @x", "-1+1", "-1.5", "-", "a=b"}), "'=1+1,' @x,'-1+1,-1.5,-,a=b\n");
}

}  // namespace
}  // namespace grader
