find_package(OpenSSL REQUIRED COMPONENTS Crypto)

grader_layer(pages
  SOURCES check_facts.cpp checks_view.cpp comparison.cpp disclosure.cpp failure_view.cpp marks_view.cpp
          page_name.cpp pages.cpp report_view.cpp review.cpp smallest.cpp statistics.cpp
          student_view.cpp survey.cpp view.cpp wording.cpp
  USES results report scoring util
  LIBRARIES OpenSSL::Crypto PkgConfig::utf8proc)
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} templates/*)
grader_resources(pages ${templates})
grader_tests(pages SOURCES comparison_test.cpp pages_test.cpp statistics_test.cpp survey_test.cpp)
