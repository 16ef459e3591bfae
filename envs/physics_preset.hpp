#pragma once

#include "core/experiment/experiment.hpp"

namespace pfqi {

/// A physics engine takes longer than learning does, so `quick` plays fewer episodes in one.
inline void spareEpisodes(Experiment& experiment) {
  if (experiment.preset == Preset::Quick) {
    EvaluationSettings& evaluation = experiment.evaluation;
    evaluation.episodes = 3;
    evaluation.finalEpisodes = 20;
    evaluation.pairEpisodes = 3;
    evaluation.judgeEpisodes = 48;
  }
}

}  // namespace pfqi
