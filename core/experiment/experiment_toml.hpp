#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/experiment/partial_experiment.hpp"

namespace pfqi {

/// The task, the preset and every setting, each under its own key.
std::string toToml(const Experiment& experiment);

/// Throws InputError, with the line, for bad syntax, an unknown key, or a value of the wrong type
/// or out of range.
PartialExperiment parseToml(std::string_view text);
/// As parseToml, and the messages also name the file.
PartialExperiment readExperimentFile(const std::filesystem::path& path);

}  // namespace pfqi
