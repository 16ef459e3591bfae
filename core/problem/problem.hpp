#pragma once

#include <optional>
#include <vector>

#include "core/experiment/arms.hpp"
#include "core/experiment/partial_experiment.hpp"
#include "core/judge/advice.hpp"
#include "core/learner/metric.hpp"
#include "core/problem/batch_source.hpp"
#include "core/problem/subject.hpp"
#include "core/twin/twins.hpp"

namespace pfqi {

/// What the viewer plays.
struct Stage {
  enum class Kind {
    Simulator,
    Twin,
    Replay,  ///< Logged episodes, which go on as they did whatever a policy chooses.
    Absent,  ///< Nothing: the task's simulator is not in this program.
  };

  Kind kind = Kind::Simulator;
  Environment environment;
  double stepSeconds = 0;      ///< Of a base step; 0 if there is no time worth keeping to.
  double stepsPerSecond = 20;  ///< Base steps, at the pace at which the viewer starts.
  Scene poster;                ///< Of the user's own simulator, which takes time to give a picture.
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
  /// Where the real transitions come from, whether or not the arms learn from those.
  std::shared_ptr<const BatchSource> recorded;

  /// If set, training starts by fitting twins, with which the experiment is then resolved again.
  std::optional<TwinPlan> awaitedTwins;
  std::shared_ptr<const Twins> twins;

  std::optional<Judge> evaluator;  ///< Measures the expected returns, the pairs and the baselines.
  std::optional<Judge> judge;      ///< Makes the advice. Without one, that is B_k's.
  std::optional<Doubt> doubt;      ///< Why no advice on this problem can be proven, if so.
  Stage stage;

  std::vector<Metric> metrics;  ///< Those that it measures, in the order of its table.
  /// The k' at which each final policy is played. Empty if a policy only runs at its own k.
  std::vector<int> pairPersistences;
  std::vector<std::string> caveats;  ///< What a reader of its results must know.

  /// The doubt on B_k's choice, which stands in until there is a judge's.
  [[nodiscard]] std::optional<Doubt> doubtOfIndex() const {
    const auto& behaviour = subject.behaviour();
    return doubt || !behaviour || behaviour->kind == Behaviour::Kind::Random ? doubt
                                                                             : Doubt::NoJudge;
  }
  /// Whether its judge is a simulator of the user's that has not been started.
  [[nodiscard]] bool awaitsJudge() const {
    return subject.awaitsSimulator() && experiment.evaluation.judge <= JudgeSetting::Simulator;
  }
  /// Whether the policies learn from batches that are imagined in a twin.
  [[nodiscard]] bool imagines() const { return twins && twins->learning; }
  /// Whether the expected returns are a twin's, which whatever shows them must say.
  [[nodiscard]] bool measuresInTwin() const {
    return evaluator && evaluator->kind == JudgeKind::Twin;
  }

  /// What the judge chooses among: each policy of the main variant, at each k' that it may run at.
  [[nodiscard]] std::vector<Choice> candidates() const;
  /// The first run's recorded batch in the main variant, with so many steps in a transition. Throws
  /// InputError if there is none.
  [[nodiscard]] std::shared_ptr<const Batch> firstBatch(const Fingerprints& earlier,
                                                        const RunControl& control,
                                                        int span = 1) const;
};

/// Throws InputError if the subject objects to the experiment.
Problem resolve(const Subject& subject, const Experiment& experiment,
                std::shared_ptr<const Twins> twins = {});

/// Reads the files, and takes what is not given from the preset, `quick` unless another is named.
/// Throws InputError if the task is missing or unknown, or if the whole is not valid.
Problem resolve(std::span<const Task> tasks, const PartialExperiment& given,
                JobControl&& control = {});
Problem resolve(std::span<const Task> tasks, const PartialExperiment& given, JobControl& control,
                std::shared_ptr<const OwnSimulator> simulator = {});

/// What is given, with its task filled in. Throws InputError if nothing tells that.
Experiment draftOf(const PartialExperiment& given);
/// The second half of the above, once the subject has been loaded for that draft.
Problem resolveOver(const Subject& subject, const PartialExperiment& given);

}  // namespace pfqi
