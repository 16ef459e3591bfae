#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/read_control.hpp"
#include "core/experiment/settings.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// What a file or some flags say about an experiment. The rest is left to the task's preset.
class PartialExperiment {
 public:
  std::optional<std::string> task;
  std::optional<Preset> preset;
  std::vector<std::string> priceFiles;
  std::optional<std::string> logFile;

  /// Replaces any earlier value. Throws InputError as Setting::assign does.
  void set(const Setting& setting, std::string_view value);

  /// `base`, but for what is given here.
  [[nodiscard]] Experiment over(Experiment base) const;
  /// Reads the files, and takes the rest from the task's preset, `quick` unless another is given.
  /// Throws InputError if the task is missing or unknown, or if the whole is not valid.
  [[nodiscard]] Experiment complete(std::span<const Task> tasks, ReadControl&& control = {}) const;

 private:
  [[nodiscard]] Experiment withInputsRead(std::span<const Task> tasks, ReadControl& control) const;

  std::map<const Setting*, std::string> values_;
};

}  // namespace pfqi
