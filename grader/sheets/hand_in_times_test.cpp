#include "grader/sheets/hand_in_times.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

std::string time_in(std::string_view text) {
  const auto time = parse_lms_time(text);
  return time ? clock_text(*time) : "none";
}

TEST(HandInTimes, MoodlesDatesAreReadInEachLanguage) {
  EXPECT_EQ(time_in("Wednesday, 3 June 2026, 11:59 PM"), "2026-06-03 23:59");
  EXPECT_EQ(time_in("Thursday, 4 June 2026, 12:05 AM"), "2026-06-04 00:05");
  EXPECT_EQ(time_in("Thursday, 4 June 2026, 12:05\u202fpm"), "2026-06-04 12:05");
  EXPECT_EQ(time_in("dimarts, 3 de març 2026, 09:07"), "2026-03-03 09:07");
  EXPECT_EQ(time_in("dimecres, 1 d’abril 2026, 00:00"), "2026-04-01 00:00");
  EXPECT_EQ(time_in("martes, 29 de febrero de 2028, 18:30"), "2028-02-29 18:30");
  EXPECT_EQ(time_in("martes, 2 de junio de 2026, 6:30 p. m."), "2026-06-02 18:30");
  EXPECT_EQ(time_in(" 2026-06-04T09:30:59 "), "2026-06-04 09:30");
}

TEST(HandInTimes, ASpreadsheetsDatesAreReadIfTheyHaveOneMeaning) {
  for (const char* text : {"2026/06/03 09:30", "2026-6-3 9:30:00 AM", "3-Jun-2026 09:30"}) {
    EXPECT_EQ(time_in(text), "2026-06-03 09:30") << text;
  }
}

TEST(HandInTimes, NoDateIsGuessed) {
  for (const char* text :
       {"", "-", "05/06/2026 23:59", "3 June 2026", "3 June 26, 10:00", "31 June 2026, 10:00",
        "3 June 2026, 24:00", "3 June 2026, 10:00 UTC", "3 Juni 2026, 10:00", "2026-06-04 09:30Z",
        "2026-13-04 09:30", "2026-06-04 09:30+02", "2026-06-04 09:30+02:00"}) {
    EXPECT_EQ(time_in(text), "none") << text;
  }
}

TEST(HandInTimes, AStatusGivesTheDaysBegun) {
  EXPECT_EQ(days_late_in("Submitted for grading - 5 secs late"), 1);
  EXPECT_EQ(days_late_in("Submitted for grading - 2 days 3 hours late - Graded"), 3);
  EXPECT_EQ(days_late_in("S'ha tramès per qualificar - 1 any 2 dies tard"), 368);
  EXPECT_EQ(days_late_in("Enviado para calificar - 23 horas 59 minutos después"), 1);
  EXPECT_EQ(days_late_in("No submission - Assignment is overdue by: 2 days 3 hours"), 0);
  EXPECT_EQ(days_late_in("Enviado para calificar - Plazo ampliado hasta: 8 de junio, 9:00"), 0);
}

}  // namespace
}  // namespace grader
