// What several commands do with their flags.

#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "core/base/text.hpp"

namespace pfqi::cli {
namespace {

int armNamed(const Problem& problem, const std::string& name) {
  std::vector<std::string> names;
  for (const Arm& arm : problem.arms) {
    if (lowerCase(arm.name) == lowerCase(name)) {
      return static_cast<int>(names.size());
    }
    names.push_back(excerpt(arm.name));
  }
  throw InputError(
      fmt::format("The result has no arm {}. It has {}.", excerpt(name), listed(names, 12)));
}

int armLearnedAt(const Problem& problem, int persistence) {
  const int arm = findArm(problem.arms,
                          {.persistence = persistence, .variant = mainVariant(problem.experiment)});
  if (arm == std::ssize(problem.arms)) {
    throw InputError(fmt::format("The result has no k = {}. It has {}.", persistence,
                                 fmt::join(problem.experiment.persistences, ", ")));
  }
  return arm;
}

}  // namespace

ChoiceRequest requestOf(const Problem& problem, const ChoiceFlags& flags) {
  ChoiceRequest request{.runAt = flags.runAt};
  if (flags.armName) {
    request.arm = armNamed(problem, *flags.armName);
  } else if (flags.persistence) {
    request.arm = armLearnedAt(problem, *flags.persistence);
  }
  return request;
}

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
