#pragma once

#include "app/cli/commands.hpp"

namespace pfqi::cli {

/// Starts the simulator that `draft` names. Whatever of its program is not among the flags came
/// from `file`, and then runs only if that is trusted. Throws InputError.
std::shared_ptr<const OwnSimulator> startWithConsent(const Experiment& draft,
                                                     const std::vector<SettingFlag>& flags,
                                                     bool trusted, const std::string& file);

/// A result's problem with its simulator, if the flags agree to that; otherwise as it is.
Problem withSimulatorIfAsked(const Problem& stored, const SimulatorFlags& flags,
                             const std::string& file);

}  // namespace pfqi::cli
