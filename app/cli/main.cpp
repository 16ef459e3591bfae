#include <cstdio>
#include <exception>

#include <fmt/core.h>

#include "app/cli/command_line.hpp"
#include "core/base/error_text.hpp"
#include "core/base/input_error.hpp"
#include "core/base/standard_streams.hpp"

int main(int argc, char** argv) {
  constexpr int failure = 1;
  constexpr int badInput = 2;
  pfqi::reserveStandardStreams();
  try {
    pfqi::cli::runCommandLine(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("Cannot write to standard output.");
    }
    return 0;
  } catch (const std::exception& error) {
    pfqi::tell(fmt::format("pfqi: {}\n", pfqi::errorText(error)));
    return dynamic_cast<const pfqi::InputError*>(&error) != nullptr ? badInput : failure;
  }
}
