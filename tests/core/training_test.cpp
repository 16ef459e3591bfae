#include "core/run/training.hpp"

#include <map>
#include <set>
#include <tuple>

#include <QTemporaryDir>
#include <QTest>

#include <hwy/targets.h>
#include <tbb/global_control.h>

#include "core/base/input_error.hpp"
#include "core/batch/collect.hpp"
#include "core/results/summary.hpp"
#include "core/run/policy_archive.hpp"
#include "envs/tasks.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

using namespace std::chrono_literals;

const Task& cartpole() {
  return findTask(builtInTasks(), "cartpole");
}

Experiment small(const Task& task = cartpole()) {
  Experiment experiment = task.preset(Preset::Quick);
  experiment.persistences = {1, 3};
  experiment.runs = 2;
  experiment.collection.episodes = 20;
  experiment.learning.iterations = 24;
  experiment.evaluation.checkpoints = 3;
  experiment.forest.trees = 6;
  experiment.evaluation.episodes = 2;
  experiment.evaluation.finalEpisodes = 3;
  experiment.evaluation.pairEpisodes = 1;
  experiment.evaluation.judgeEpisodes = 4;
  experiment.ofvi.sampledStates = 48;
  return experiment;
}

Experiment endless() {
  Experiment experiment = small();
  experiment.learning.iterations = 100'000;
  experiment.evaluation.checkpoints = 1000;
  return experiment;
}

/// All the updates of a training, put together.
struct Outcome {
  TrainingUpdate last;
  std::vector<Checkpoint> checkpoints;
  std::map<int, LearnedPolicy> policies;
  std::vector<Note> notes;
  std::optional<Advice> advice;

  void take(Training& training) {
    last = training.takeUpdate(10ms);
    checkpoints.insert(checkpoints.end(), last.checkpoints.begin(), last.checkpoints.end());
    notes.insert(notes.end(), last.notes.begin(), last.notes.end());
    advice = last.advice ? last.advice : advice;
    for (const LearnedPolicy& policy : last.policies) {
      policies[policy.arm] = policy;
    }
  }

  void takeAll(Training& training) {
    while (!last.ended()) {
      take(training);
    }
    std::ranges::sort(checkpoints, {},
                      [](const Checkpoint& c) { return std::tuple(c.arm, c.run, c.iteration); });
  }
};

class Exploding final : public Simulator {
  void reset(RandomStream) override {}
  StepOutcome step(Action) override {
    if (++steps_ > 5 && evaluating) {
      throw std::runtime_error("engine failure");
    }
    return {};
  }
  [[nodiscard]] std::span<const double> state() const override { return state_; }
  [[nodiscard]] Scene scene() const override { return {}; }

  std::array<double, 4> state_{};
  int steps_ = 0;

 public:
  bool evaluating = false;
};

}  // namespace

class TrainingTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  [[nodiscard]] TrainingOptions options(int threads = 0) const {
    return {folder_.filePath("result.pfqi").toStdString(), IfExists::Replace, threads};
  }

  [[nodiscard]] Outcome train(const Task& task, const Experiment& experiment,
                              int threads = 0) const {
    Training training(resolve(Subject(task), experiment), options(threads));
    Outcome outcome;
    outcome.takeAll(training);
    return outcome;
  }

  void checkFileHolds(const Outcome& outcome) const {
    const StoredResult stored = readResult(options().resultPath, builtInTasks());
    for (const Checkpoint& checkpoint : outcome.checkpoints) {
      QVERIFY(stored.results.history(checkpoint.arm, checkpoint.run).at(checkpoint.iteration) ==
              checkpoint);
    }
    QVERIFY(stored.results.advice() == outcome.advice);
    const auto policies = PolicyArchive(options().resultPath, stored.problem).latest(RunControl());
    QCOMPARE(policies.size(), 2U);
    for (const LearnedPolicy& policy : policies) {
      QCOMPARE(policy.iteration, outcome.policies.at(policy.arm).iteration);
      QVERIFY(policy.q->encode() == outcome.policies.at(policy.arm).q->encode());
    }
  }

 private Q_SLOTS:
  void collectsChainedEpisodesWithHeldActions() {
    Experiment experiment = small();
    experiment.collection.samplingPersistence = 3;
    experiment.timing.horizon = 14;
    const Batch batch = *test::problemOf(experiment).firstBatch({}, {});
    QCOMPARE(batch.starts.size(), 20U);
    QCOMPARE(std::size_t{batch.stateCount()}, batch.transitions.size() + 20);

    const std::set starts(batch.starts.begin(), batch.starts.end());
    std::set<std::pair<int, bool>> endings;
    int step = 0;
    for (std::size_t i = 0; i < batch.transitions.size(); ++i) {
      const Transition& transition = batch.transitions[i];
      step = starts.contains(transition.state) ? 0 : step + 1;
      QVERIFY(step == 0 || batch.transitions[i - 1].next == transition.state);
      QVERIFY(step % 3 == 0 || batch.transitions[i - 1].action == transition.action);
      if (transition.terminal || step == 13) {
        endings.emplace(step == 13, transition.terminal);
      }
      QVERIFY(step < 14);
    }
    QVERIFY(endings.contains({true, false}));  // The time limit, which is not terminal.
    QVERIFY(endings.contains({false, true}));
  }

  void learnsCartpoleAndSelectsFour() {
    Experiment experiment = cartpole().preset(Preset::Quick);
    experiment.persistences = {1, 4, 8};
    experiment.runs = 1;
    experiment.evaluation.judge = JudgeSetting::Index;
    Results results(experiment);
    for (const Checkpoint& checkpoint : train(cartpole(), experiment).checkpoints) {
      results.add(checkpoint);
    }
    const Summary summary = summarize(results);
    QCOMPARE(summary.selection->arm, 1);
    QVERIFY(summary.arms[1].values[Metric::ExpectedReturn]->mean > 150);  // Chance earns 21.
    QVERIFY(summary.arms[2].values[Metric::ExpectedReturn]->mean < 15);
  }

  void numbersDependOnlyOnTheSeed() {
    // Lets TBB run more threads than there are cores.
    const tbb::global_control many(tbb::global_control::max_allowed_parallelism, 8);
    for (const Task& task : builtInTasks()) {
      Experiment experiment = small(task);
      if (task.stateNames.size() > 6) {
        experiment.timing.horizon = 40;  // Slow steps.
      }
      const Outcome expected = train(task, experiment, 1);
      QVERIFY(!expected.checkpoints.empty() && expected.advice);
      const auto agrees = [&](const Outcome& other) {
        return other.checkpoints == expected.checkpoints && other.advice == expected.advice;
      };
      QVERIFY(agrees(train(task, experiment, 7)));
      for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const bool same = agrees(train(task, experiment));
        hwy::SetSupportedTargetsForTest(0);
        QVERIFY2(same, hwy::TargetName(target));
      }
      ++experiment.seed;
      QVERIFY(task.name == "counter-example" ||
              train(task, experiment).checkpoints != expected.checkpoints);
    }
  }

  void anArmIgnoresTheOtherArmsAndRuns() {
    Experiment alone = small();
    alone.persistences = {3};
    alone.runs = 1;
    const auto among = train(cartpole(), small()).checkpoints;
    for (const Checkpoint& checkpoint : train(cartpole(), alone).checkpoints) {
      QVERIFY(std::ranges::any_of(among, [&](const Checkpoint& other) {
        return other.arm == 1 && other.iteration == checkpoint.iteration &&
               other.values == checkpoint.values;
      }));
    }
  }

  void armsAdvanceTogether() {
    Training training(test::problemOf(small()), options(1));
    const TrainingUpdate update = training.takeUpdate(60s);
    std::set<std::pair<int, int>> started;
    for (const Checkpoint& checkpoint : update.checkpoints) {
      started.emplace(checkpoint.arm, checkpoint.run);
      QVERIFY(checkpoint.iteration < 24 || started.size() == 4);
    }
    QVERIFY(update.state == TrainingState::Finished);
  }

  void theFileHoldsAFinishedTraining() {
    const Outcome outcome = train(cartpole(), small());
    QVERIFY(outcome.last.state == TrainingState::Finished && outcome.advice);
    checkFileHolds(outcome);
  }

  void theFileHoldsAStoppedTraining() {
    Training training(test::problemOf(endless()), options());
    Outcome outcome;
    while (outcome.policies.size() < 2 && !outcome.last.ended()) {
      outcome.take(training);
    }
    training.stop();
    outcome.takeAll(training);
    QVERIFY(outcome.last.state == TrainingState::Stopped);
    checkFileHolds(outcome);
  }

  void aPauseChangesNoNumber() {
    const auto expected = train(cartpole(), small()).checkpoints;
    Training training(test::problemOf(small()), options());
    training.pause();
    Outcome outcome;
    for (int i = 0; i < 20; ++i) {
      outcome.take(training);
    }
    QVERIFY(outcome.last.state == TrainingState::Paused);
    QVERIFY(outcome.checkpoints.size() < expected.size());
    training.resume();
    outcome.takeAll(training);
    QVERIFY(outcome.checkpoints == expected);
  }

  void aPausedTrainingCanBeStopped() {
    Training training(test::problemOf(endless()), options());
    training.pause();
    training.stop();
    QVERIFY(training.takeUpdate(60s).state == TrainingState::Stopped);
  }

  void aBatchWithoutSignalIsNoted() {
    const Task& mountainCar = findTask(builtInTasks(), "mountain-car");
    Experiment experiment = small(mountainCar);
    experiment.timing.horizon = 10;
    const Outcome outcome = train(mountainCar, experiment);
    QCOMPARE(outcome.notes.size(), 2U);
    QVERIFY(outcome.notes[0].text.starts_with("Run 1: Every reward in the batch is the same"));
    QVERIFY(train(cartpole(), small()).notes.empty());
  }

  void aFailingSimulatorFailsTheTrainingWithItsMessage() {
    Task task = cartpole();
    std::atomic<int> made = 0;
    task.makeSimulator = [&](const Experiment& experiment) {
      auto simulator = std::make_unique<Exploding>();
      simulator->evaluating =
          ++made >
          (experiment.collection.episodes + experiment.evaluation.finalEpisodes) * experiment.runs;
      return simulator;
    };
    const Outcome outcome = train(task, small());
    QVERIFY(outcome.last.state == TrainingState::Failed);
    QVERIFY_THROWS_EXCEPTION(std::runtime_error, std::rethrow_exception(outcome.last.error));
  }

  void aRefusedBatchReplacesNoResult() {
    const Outcome earlier = train(cartpole(), small());
    Task task = cartpole();
    task.makeSimulator = [](const Experiment&) -> std::unique_ptr<Simulator> {
      throw InputError("Too large.");
    };
    QVERIFY(train(task, small()).last.state == TrainingState::Failed);
    checkFileHolds(earlier);
  }

  void anInvalidExperimentIsRefused() {
    Experiment experiment = small();
    experiment.persistences = {0};
    VERIFY_REFUSED(test::problemOf(experiment), "k: Must be");
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::TrainingTest)
#include "training_test.moc"
