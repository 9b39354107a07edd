grader_layer(intake
  SOURCES archive_reader.cpp choices.cpp cohort.cpp enrolment.cpp file.cpp file_names.cpp
          gathering.cpp imports.cpp includes.cpp inventory.cpp layout.cpp limits.cpp lms_names.cpp
          names.cpp person_names.cpp python_imports.cpp search.cpp source_text.cpp submission.cpp
          suspects.cpp unpack.cpp web_text.cpp notebook.cpp other_units.cpp
  USES assignment sandbox sheets toolchain util
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::libarchive PkgConfig::utf8proc)
