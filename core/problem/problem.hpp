#pragma once

#include <optional>
#include <vector>

#include "core/experiment/arms.hpp"
#include "core/experiment/partial_experiment.hpp"
#include "core/judge/advice.hpp"
#include "core/learner/metric.hpp"
#include "core/problem/batch_source.hpp"
#include "core/problem/subject.hpp"

namespace pfqi {

/// What the viewer plays.
struct Stage {
  enum class Kind {
    Simulator,
    Replay,  ///< Logged episodes, which go on as they did whatever a policy chooses.
    Absent,  ///< Nothing: the task's simulator is not in this program.
  };

  Kind kind = Kind::Simulator;
  Environment environment;
  double stepSeconds = 0;      ///< Of a base step; 0 if there is no time worth keeping to.
  double stepsPerSecond = 20;  ///< Base steps, at the pace at which the viewer starts.
};

/// An experiment, resolved: all that training, judging, playing and exporting need to know of its
/// subject. Any thread may use it.
struct Problem {
  Subject subject;
  Experiment experiment;
  std::vector<Arm> arms;
  Spaces spaces;

  // What the arms learn from. One of the two is set.
  std::shared_ptr<const BatchSource> batches;
  std::shared_ptr<const GenerativeModel> model;

  std::optional<Judge> evaluator;  ///< Measures the expected returns, the pairs and the baselines.
  std::optional<Judge> judge;      ///< Makes the advice. Without one, that is B_k's.
  Stage stage;

  std::vector<Metric> metrics;  ///< Those that it measures, in the order of its table.
  /// The k' at which each final policy is played. Empty if a policy only runs at its own k.
  std::vector<int> pairPersistences;
  std::vector<std::string> caveats;  ///< What a reader of its results must know.

  /// What the judge chooses among: each policy of the main variant, at each k' that it may run at.
  [[nodiscard]] std::vector<Choice> candidates() const;
  /// The first run's batch in the main variant. Throws InputError if there is none.
  [[nodiscard]] std::shared_ptr<const Batch> firstBatch(const Fingerprints& earlier,
                                                        const RunControl& control) const;
};

/// Throws InputError if the subject objects to the experiment.
Problem resolve(const Subject& subject, const Experiment& experiment);

/// Reads the files, and takes what is not given from the preset, `quick` unless another is named.
/// Throws InputError if the task is missing or unknown, or if the whole is not valid.
Problem resolve(std::span<const Task> tasks, const PartialExperiment& given,
                ReadControl&& control = {});

}  // namespace pfqi
