grader_layer(selfcheck
  SOURCES blueprint.cpp cpp_heads.cpp cpp_starter.cpp draft.cpp given.cpp mentions.cpp pack.cpp passage.cpp
          public_cases.cpp publish.cpp python_starter.cpp readme.cpp rehearsal.cpp selection.cpp
          starter.cpp templates.cpp watcher.cpp workplace.cpp
  USES report judge toolchain intake assignment util
  LIBRARIES nlohmann_json::nlohmann_json)
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} templates/*)
grader_resources(selfcheck ${templates})
