#include <cstdio>
#include <exception>

#include <fmt/core.h>

#include "app/cli/command_line.hpp"
#include "core/base/input_error.hpp"

int main(int argc, char** argv) {
  constexpr int failure = 1;
  constexpr int badInput = 2;
  try {
    pfqi::cli::runCommandLine(argc, argv);
    if (std::fflush(stdout) != 0) {
      throw std::runtime_error("Cannot write to standard output.");
    }
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "pfqi: {}\n", error.what());
    return dynamic_cast<const pfqi::InputError*>(&error) != nullptr ? badInput : failure;
  }
}
