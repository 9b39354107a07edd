# Shell completion and the man page, as the program prints them, where an installation has them.
file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} templates/*)
grader_resources(cli ${templates})
list(TRANSFORM templates PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set_property(TARGET grader APPEND PROPERTY LINK_DEPENDS ${templates})

# grader_shares(FILE ARGUMENT...): share/FILE is what `grader ARGUMENT...` prints.
function(grader_shares file)
  set(path ${PROJECT_BINARY_DIR}/share/${file})
  cmake_path(GET path PARENT_PATH folder)
  add_custom_command(TARGET grader POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND $<TARGET_FILE:grader> ${ARGN} > ${path}
    BYPRODUCTS ${path})
endfunction()

grader_shares(bash-completion/completions/grader completion bash)
grader_shares(zsh/site-functions/_grader completion zsh)
grader_shares(fish/vendor_completions.d/grader.fish completion fish)
grader_shares(man/man1/grader.1 manual)
