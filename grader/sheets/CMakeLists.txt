grader_layer(sheets
  SOURCES cells.cpp csv.cpp roster.cpp sheet.cpp
  USES util
  LIBRARIES PkgConfig::utf8proc)
grader_tests(sheets SOURCES roster_test.cpp sheet_test.cpp)
