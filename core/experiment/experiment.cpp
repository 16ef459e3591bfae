#include "core/experiment/experiment.hpp"

namespace pfqi {

std::vector<std::string> Experiment::files() const {
  std::vector<std::string> all = log.files;
  all.insert(all.end(), trading.prices.files.begin(), trading.prices.files.end());
  if (!simulator.file().empty()) {
    all.push_back(simulator.file());
  }
  return all;
}

Experiment commonPreset(Preset preset) {
  Experiment experiment;
  experiment.preset = preset;
  if (preset == Preset::Paper) {
    experiment.persistences = {1, 2, 4, 8, 16, 32, 64};
    experiment.runs = 20;
    experiment.forest.trees = 100;
    experiment.forest.regrowEvery = 1;
    experiment.forest.draftPercent = 100;
  }
  return experiment;
}

}  // namespace pfqi
