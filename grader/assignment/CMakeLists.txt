grader_layer(assignment
  SOURCES assignment.cpp case_file.cpp declaration.cpp draft.cpp empty_body.cpp fields.cpp
          read_domain.cpp read_exercise.cpp read_part.cpp read_recipe.cpp
          recipe.cpp showing.cpp whole_program.cpp
  USES steps util
  LIBRARIES nlohmann_json::nlohmann_json)
