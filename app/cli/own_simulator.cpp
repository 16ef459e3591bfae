#include "app/cli/own_simulator.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "app/cli/reading.hpp"
#include "core/base/standard_streams.hpp"
#include "core/base/text.hpp"

namespace pfqi::cli {

std::shared_ptr<const OwnSimulator> startWithConsent(const Experiment& draft,
                                                     const std::vector<SettingFlag>& flags,
                                                     bool trusted, const std::string& file) {
  const Experiment untouched;
  for (const Setting& setting : settings()) {
    if (!trusted && setting.scope == Setting::Scope::Program &&
        setting.text(draft) != setting.text(untouched) &&
        std::ranges::count(flags, setting.key, &SettingFlag::key) == 0) {
      throw InputError(fmt::format(
          "{} would run {}.\nThat can do anything that you can. If you trust it, add --trust.",
          excerpt(file, 200), draft.simulator.programText()));
    }
  }
  std::shared_ptr<const OwnSimulator> simulator;
  followReading(
      draft.log,
      [&](JobControl& control) { simulator = startSimulator(draft.simulator, draft.log, control); },
      "Starting the simulator");
  return simulator;
}

Problem withSimulatorIfAsked(const Problem& stored, const SimulatorFlags& flags,
                             const std::string& file) {
  if (!flags.trusted && flags.program.empty()) {
    if (stored.subject.awaitsSimulator()) {
      tell(fmt::format("Note: Going on without its simulator. To run {}, add --trust.\n",
                       stored.experiment.simulator.programText()));
    }
    return stored;
  }
  if (!stored.subject.awaitsSimulator()) {
    throw InputError("The result has no simulator of your own to start.");
  }
  PartialExperiment given;
  applyFlags(flags.program, given);
  const auto simulator =
      startWithConsent(given.over(stored.experiment), flags.program, flags.trusted, file);
  return resolve(stored.subject.withSimulator(simulator), stored.experiment, stored.twins);
}

}  // namespace pfqi::cli
