find_file(MUSTACHE_HEADER kainjow/mustache.hpp REQUIRED)

grader_layer()
