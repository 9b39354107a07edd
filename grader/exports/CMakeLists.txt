grader_layer(exports
  SOURCES canvas.cpp comment.cpp destination.cpp export.cpp filling.cpp matching.cpp moodle.cpp
          moodle_feedback.cpp zip.cpp
  USES pages report results sheets util
  LIBRARIES PkgConfig::libarchive)
