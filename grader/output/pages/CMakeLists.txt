find_package(OpenSSL REQUIRED COMPONENTS Crypto)

grader_layer(LIBRARIES OpenSSL::Crypto PkgConfig::utf8proc)
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} templates/*)
grader_resources(pages ${templates})
