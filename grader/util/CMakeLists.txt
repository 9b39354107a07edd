find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

grader_layer(LIBRARIES OpenSSL::Crypto PkgConfig::icu PkgConfig::utf8proc Threads::Threads)
