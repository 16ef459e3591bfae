#include "core/experiment/experiment.hpp"

#include <cmath>

namespace pfqi {

double Experiment::baseGamma() const {
  return std::pow(gamma, 1.0 / stepDivisor);
}

int Experiment::finalIteration(int persistence) const {
  return (iterations + persistence - 1) / persistence * persistence;
}

Experiment commonPreset(Preset preset) {
  Experiment experiment;
  experiment.preset = preset;
  if (preset == Preset::Paper) {
    experiment.persistences = {1, 2, 4, 8, 16, 32, 64};
    experiment.runs = 20;
    experiment.trees = 100;
    experiment.regrowEvery = 1;
  }
  return experiment;
}

}  // namespace pfqi
