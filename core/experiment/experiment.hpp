#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "core/forest/forest_settings.hpp"
#include "core/log/log_source.hpp"
#include "core/network/network_settings.hpp"
#include "core/ofvi/ofvi_settings.hpp"
#include "core/outside/simulator_source.hpp"
#include "core/prices/price_source.hpp"
#include "core/simulator/action_set.hpp"

namespace pfqi {

enum class Preset { Quick, Paper };

enum class Algorithm { Pfqi, Ofvi };

enum class RegressorKind { ExtraTrees, Network };

/// What is varied besides k.
enum class Study { None, BatchSize, Exploration };

enum class JudgeSetting { Auto, Simulator, Twin, Index };

enum class LearnFrom { Auto, Log, Twin };

enum class StartsSetting { Auto, First, All };

/// An experiment's task if it has a log and no simulator.
inline constexpr std::string_view logTaskName = "log";
/// And if its simulator is the user's own.
inline constexpr std::string_view ownTaskName = "simulator";

struct Timing {
  int stepDivisor = 1;     ///< m: the base step is the task's own step over m.
  int horizon = 256;       ///< In the task's own steps.
  double gamma = 0.99;     ///< For one of the task's own steps.
  double stepSeconds = 0;  ///< Of a log or the user's simulator; 0 if unknown.
  int span = 1;            ///< The rows of a log that are learned from as one transition.

  /// m H
  [[nodiscard]] int baseHorizon() const { return horizon * stepDivisor; }
  /// gamma^(1/m)
  [[nodiscard]] double baseGamma() const { return std::pow(gamma, 1.0 / stepDivisor); }

  bool operator==(const Timing&) const = default;
};

struct CollectionSettings {
  Study study = Study::None;
  std::vector<int> batchSizes{10, 30, 50, 100};  ///< In episodes; ascending and distinct.
  int episodes = 100;
  int samplingPersistence = 1;

  bool operator==(const CollectionSettings&) const = default;
};

struct LearningSettings {
  int iterations = 256;  ///< J
  RegressorKind regressor = RegressorKind::ExtraTrees;
  Layout layout = Layout::PerAction;

  bool operator==(const LearningSettings&) const = default;
};

struct EvaluationSettings {
  int checkpoints = 16;  ///< The fewest points on a curve, where J / k allows as many.
  int episodes = 10;     ///< At each checkpoint but the last.
  int finalEpisodes = 50;
  int pairEpisodes = 10;
  JudgeSetting judge = JudgeSetting::Auto;
  int judgeEpisodes = 128;

  bool operator==(const EvaluationSettings&) const = default;
};

struct TwinSettings {
  LearnFrom learnFrom = LearnFrom::Auto;
  int imaginedEpisodes = 1500;
  StartsSetting starts = StartsSetting::Auto;

  bool operator==(const TwinSettings&) const = default;
};

struct TradingSettings {
  PriceSource prices;
  double fee = 4e-5;  ///< For each unit by which the position changes.

  bool operator==(const TradingSettings&) const = default;
};

/// Everything that decides a result's numbers, as plain values. settings.cpp gives each its range
/// and help. The initial values are those that the `quick` presets have in common.
struct Experiment {
  std::string task;
  Preset preset = Preset::Quick;  ///< Where the other values started from.
  Algorithm algorithm = Algorithm::Pfqi;
  std::vector<int> persistences{1, 2, 4, 8, 16};  ///< Ascending and distinct.
  int runs = 3;
  int seed = 1;

  LogSource log;
  SimulatorSource simulator;
  TradingSettings trading;
  Timing timing;
  CollectionSettings collection;
  LearningSettings learning;
  ForestSettings forest;
  NetworkSettings network;
  OfviSettings ofvi;
  EvaluationSettings evaluation;
  TwinSettings twin;

  /// The user's own files, which nothing that is written may replace.
  [[nodiscard]] std::vector<std::string> files() const;

  bool operator==(const Experiment&) const = default;
};

/// The values that this preset has for every task. Task::preset completes them.
Experiment commonPreset(Preset preset);

}  // namespace pfqi
