# The program finds lib/grader from its own path, so the layout is fixed and the prefix is free.
install(TARGETS grader RUNTIME DESTINATION bin)
set_target_properties(grader PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON) # For a Boost of its own.
install(TARGETS supervisor RUNTIME DESTINATION lib/grader)
install(DIRECTORY ${GRADER_RESOURCE_DIR} DESTINATION lib
        PATTERN supervisor EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share DESTINATION .)

# Side by side as they are here, since an assignment names its reference by a relative path.
install(DIRECTORY testcases reference submissions schema DESTINATION share/grader
        PATTERN __pycache__ EXCLUDE PATTERN ".*" EXCLUDE PATTERN mistakes EXCLUDE)
install(PROGRAMS cluster/parallel-grade cluster/slurm-grade DESTINATION share/grader/cluster)
install(DIRECTORY cluster DESTINATION share/grader PATTERN "*-grade" EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/grader)
install(DIRECTORY docs DESTINATION share/doc/grader)

# Whatever the umask of whoever builds it.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The grader maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "grades students' C++ and Python against doctests and test suites")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs each submission in a sandbox, keeps the evidence for every mark, and writes
the marks for Moodle, Canvas, Gradescope and CI systems.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# What the grader runs. The harness supplies what an older C++ library is known to lack, but only
# the GCC that built it is certain to link it.
set(gcc 12)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  string(REGEX MATCH "^[0-9]+" gcc ${CMAKE_CXX_COMPILER_VERSION})
endif()
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:${gcc}), binutils, python3 (>= 3.11), python3-yaml")
# Only test suites need the frameworks, and only an example assignment's Python the libraries.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "catch2, doctest-dev, libgmock-dev, libgtest-dev, python3-networkx, python3-pygame")
include(CPack)
