#pragma once

namespace pfqi::cli {

/// Carries out the command that the arguments name. Throws InputError for bad usage or input.
void runCommandLine(int argc, char** argv);

}  // namespace pfqi::cli
