#include "core/experiment/partial_experiment.hpp"

namespace pfqi {

void PartialExperiment::set(const Setting& setting, std::string_view value) {
  // Tried now, while the caller can still say where a bad value came from.
  Experiment trial;
  setting.assign(trial, value);
  values_[&setting] = value;
}

Experiment PartialExperiment::over(Experiment base) const {
  base.task = task.value_or(base.task);
  base.preset = preset.value_or(base.preset);
  if (!logFiles.empty()) {
    base.log.files = logFiles;
  }
  if (!priceFiles.empty()) {
    base.trading.prices.files = priceFiles;
  }
  for (const auto& [setting, value] : values_) {
    setting->assign(base, value);
  }
  return base;
}

}  // namespace pfqi
