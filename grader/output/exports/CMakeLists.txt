find_package(pugixml REQUIRED)

grader_layer(LIBRARIES PkgConfig::libarchive pugixml::pugixml)
grader_resources(exports autograder/run_autograder autograder/setup.sh)
