#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/experiment/partial_experiment.hpp"

namespace pfqi {

enum class TomlKeys {
  Usual,  ///< Those that only some experiments have are left out while they keep their initial
          ///< values.
  All,
};

/// The task, the preset, the files and the settings, each under its own key.
std::string toToml(const Experiment& experiment, TomlKeys keys = TomlKeys::Usual);

/// Throws InputError, with the line, for bad syntax, an unknown key, or a value of the wrong type
/// or out of range.
PartialExperiment parseToml(std::string_view text);
/// As parseToml, and the messages also name the file. Paths in it start from its folder.
PartialExperiment readExperimentFile(const std::filesystem::path& path);

}  // namespace pfqi
