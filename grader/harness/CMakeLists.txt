# The harness is linked into students' executables and never into the grader.
add_library(harness_objects OBJECT arrays.cpp channel.cpp older_library.cpp server.cpp tracing.cpp
                                   values.cpp)
target_link_libraries(harness_objects PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(harness_objects PRIVATE -O2 -g0 -fno-sanitize=all -fno-lto -fno-gnu-unique)
# clang-tidy would stop at that last flag, and needs none of them.
set_target_properties(harness_objects PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD ON)

# Students' programs may be linked against an older C library than ours, as conda's are. Since
# glibc 2.38 these have second names, which differ only in reading 0b1 as binary.
foreach(name strtol strtoll strtoul strtoull)
  list(APPEND older_names --redefine-sym __isoc23_${name}=${name})
endforeach()

# One object, with its template instances merged and made local: every student's link is then
# quicker, and none can swap in its own unoptimised, instrumented copies of them.
set(harness ${GRADER_RESOURCE_DIR}/harness/harness.o)
add_custom_command(OUTPUT ${harness}
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation -T ${CMAKE_CURRENT_SOURCE_DIR}/merge.ld
          -o ${harness} $<TARGET_OBJECTS:harness_objects>
  COMMAND ${CMAKE_OBJCOPY} ${older_names} --wildcard -G _ZN8__grader* -G __wrap_main -G __cyg_profile_func_*
          ${harness}
  DEPENDS harness_objects $<TARGET_OBJECTS:harness_objects> merge.ld
  COMMAND_EXPAND_LISTS VERBATIM)

add_custom_target(harness ALL DEPENDS ${harness})

# Only some builds are linked with these.
foreach(name crash_trace leaks leaks_at_exit)
  add_library(${name}_object OBJECT ${name}.cpp)
  target_compile_options(${name}_object PRIVATE -O2 -g0 -fno-sanitize=all -fno-lto)
  set(object ${GRADER_RESOURCE_DIR}/harness/${name}.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:${name}_object> ${object}
    DEPENDS ${name}_object $<TARGET_OBJECTS:${name}_object>
    VERBATIM)
  add_custom_target(harness_${name} DEPENDS ${object})
  add_dependencies(harness harness_${name})
endforeach()

grader_resources(harness call.hpp convert.hpp generators.hpp leaks.hpp runtime.hpp shapes.hpp
                 pointers.hpp standard.hpp subscripts.hpp
                 given/digraph.hpp given/generator.hpp)

# These are compiled on the machine that grades, against the framework that a suite uses.
file(GLOB suite_harness CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} suite/*pp)
grader_resources(harness ${suite_harness})

file(GLOB python_harness CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} python/*.py)
list(FILTER python_harness EXCLUDE REGEX "_test\\.py$")
grader_resources(harness ${python_harness})
