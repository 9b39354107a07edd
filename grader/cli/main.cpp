#include "grader/cli/command_line.hpp"

int main(int argc, char** argv) {
  return grader::cli::run_command_line(argc, argv);
}
