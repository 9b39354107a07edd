grader_layer(LIBRARIES PkgConfig::utf8proc)

if(GRADER_TESTS)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  target_compile_definitions(steps_test PRIVATE
    PYTHON="${Python3_EXECUTABLE}"
    PYTHON_VERSION="${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR}"
    ORACLE="${CMAKE_CURRENT_SOURCE_DIR}/oracle/oracle.py")
endif()
