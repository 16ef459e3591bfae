#pragma once

#include <string>
#include <vector>

#include "core/experiment/inputs.hpp"

namespace pfqi {

enum class Preset { Quick, Paper };
enum class Algorithm { Pfqi, Ofvi };
enum class RegressorKind { ExtraTrees, Network };
/// What is varied besides k.
enum class Study { None, BatchSize, Exploration };
enum class Layout {
  PerAction,  ///< A forest, or an output of the network, for each action.
  Joint,      ///< One function of the state and the controls.
};

/// Everything that decides a result's numbers. settings.cpp gives each field its range and help.
/// The initial values are those that the `quick` presets have in common.
struct Experiment : Inputs {
  std::string task;
  Preset preset = Preset::Quick;  ///< Where the other values started from.
  Algorithm algorithm = Algorithm::Pfqi;
  std::vector<int> persistences{1, 2, 4, 8, 16};  ///< Ascending and distinct.
  int runs = 3;
  int seed = 1;
  Study study = Study::None;
  std::vector<int> batchSizes{10, 30, 50, 100};  ///< In episodes; ascending and distinct.

  int stepDivisor = 1;     ///< m: the base step is the task's own step over m.
  int horizon = 256;       ///< In the task's own steps.
  double gamma = 0.99;     ///< For one of the task's own steps.
  double stepSeconds = 0;  ///< Of a log; 0 if unknown.
  double fee = 4e-5;       ///< In trading, for each unit by which the position changes.

  int episodes = 100;
  int samplingPersistence = 1;

  int iterations = 256;  ///< J
  RegressorKind regressor = RegressorKind::ExtraTrees;
  Layout layout = Layout::PerAction;
  int trees = 30;
  int minSplit = 5;
  int minLeaf = 2;
  int regrowEvery = 32;  ///< R
  int epochs = 2;
  int miniBatch = 200;
  double learningRate = 0.005;

  std::string optionSets = "none";  ///< Names of the task's, with commas between them.
  double optionOffset = 0;          ///< Delta, in optimal replacement.
  double startValue = 0;            ///< V_0
  int sampledStates = 100;          ///< N
  int executions = 10;              ///< L
  int degree = 4;

  int checkpoints = 16;  ///< The fewest points on a curve, where J / k allows as many.
  int evaluationEpisodes = 10;
  int finalEpisodes = 50;
  int pairEpisodes = 10;

  [[nodiscard]] Inputs& inputs() { return *this; }
  /// m H
  [[nodiscard]] int baseHorizon() const { return horizon * stepDivisor; }
  /// gamma^(1/m)
  [[nodiscard]] double baseGamma() const;
  /// The episodes in the largest batch.
  [[nodiscard]] int mostEpisodes() const {
    return study == Study::BatchSize ? batchSizes.back() : episodes;
  }
  /// J rounded up to a multiple of the persistence.
  [[nodiscard]] int finalIteration(int persistence) const;

  bool operator==(const Experiment&) const = default;
};

/// The values that this preset has for every task. Task::preset completes them.
Experiment commonPreset(Preset preset);

}  // namespace pfqi
