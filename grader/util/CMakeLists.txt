find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

grader_layer(util
  SOURCES cpp_tokens.cpp cpu_quota.cpp edit_script.cpp files.cpp hash.cpp json_text.cpp
          json_view.cpp parallel.cpp text.cpp unicode.cpp
  LIBRARIES OpenSSL::Crypto PkgConfig::utf8proc nlohmann_json::nlohmann_json Threads::Threads)
grader_tests(util SOURCES cpp_tokens_test.cpp cpu_quota_test.cpp edit_script_test.cpp
                          unicode_test.cpp)
