pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

grader_layer(LIBRARIES PkgConfig::httplib)
file(GLOB page CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} page/*)
grader_resources(review ${page})
