// What several commands do with their flags.

#include <fmt/format.h>

#include "app/cli/commands.hpp"

namespace pfqi::cli {

void requireOutput(const std::filesystem::path& out, IfExists ifExists,
                   const std::vector<std::string>& inputs) {
  if (out.empty()) {
    throw InputError("--out: Must name a file.");
  }
  requireNoneOf(out, inputs);
  try {
    requireWritable(out, ifExists);
  } catch (const FileExists& error) {
    throw InputError(fmt::format("{} Choose another --out, or add --force.", error.what()));
  }
}

void applyFlags(const std::vector<SettingFlag>& flags, PartialExperiment& experiment) {
  for (const SettingFlag& flag : flags) {
    try {
      experiment.set(findSetting(flag.key), flag.value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--{} {}: {}", flag.key, flag.value, error.what()));
    }
  }
}

}  // namespace pfqi::cli
