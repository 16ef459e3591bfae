// Times one run of a task's `quick` preset through the runner: whole, without evaluation and the
// store, up to its first point, and from Stop to the end. Prints one JSON object.

#include <filesystem>
#include <iostream>

#include <nlohmann/json.hpp>

#include "core/run/runner.hpp"
#include "core/run/training.hpp"
#include "envs/tasks.hpp"
#include "tests/benchmarks/timing.hpp"

namespace pfqi {
namespace {

using namespace std::chrono_literals;

class Deaf final : public RunListener {
  void started() override {}
  void iterated(double /*share*/) override {}
  void reached(const Checkpoint& /*checkpoint*/, std::shared_ptr<const QFunction> /*q*/,
               std::vector<double> /*state*/) override {}
  void found(Records /*records*/) override {}
};

void awaitEnd(Training& training) {
  while (!training.takeUpdate(100ms).ended()) {
  }
}

double learningAlone(Problem problem) {
  problem.evaluator.reset();
  Deaf listener;
  RunControl control;
  return secondsOf([&] { learn(problem, {}, listener, control); });
}

double slowestStop(const Task& task, const TrainingOptions& options) {
  double slowest = 0;
  for (const Preset preset : {Preset::Quick, Preset::Paper}) {
    for (const auto delay : {20ms, 300ms, 1100ms}) {
      Training training(resolve(Subject(task), task.preset(preset)), options);
      training.takeUpdate(delay);
      training.stop();
      slowest = std::max(slowest, secondsOf([&] { awaitEnd(training); }));
    }
  }
  return slowest;
}

nlohmann::json measure(const Task& task, const std::filesystem::path& resultPath) {
  Experiment experiment = task.preset(Preset::Quick);
  experiment.runs = 1;  // The first run stores the most.
  experiment.evaluation.judge = JudgeSetting::Index;
  const Problem problem = resolve(Subject(task), experiment);
  const TrainingOptions options{resultPath, IfExists::Replace};
  nlohmann::json seconds{{"learning", learningAlone(problem)}};
  seconds["whole"] = secondsOf([&] {
    Training training(problem, options);
    seconds["first_point"] = secondsOf([&] {
      for (TrainingUpdate update; update.checkpoints.empty() && !update.ended();) {
        update = training.takeUpdate(5ms);
      }
    });
    awaitEnd(training);
  });
  seconds["stop"] = slowestStop(task, options);
  return seconds;
}

}  // namespace
}  // namespace pfqi

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "Usage: run_benchmark TASK SCRATCH.pfqi\n";
    return 2;
  }
  std::cout << pfqi::measure(pfqi::findTask(pfqi::builtInTasks(), argv[1]), argv[2]) << '\n';
}
