// The product's side of speed.py: times PFQI iterations on one batch, and hands the same batch and
// targets to the peers. Prints one JSON object.

#include <fstream>
#include <iostream>
#include <map>

#include <CLI/CLI.hpp>
#include <hwy/targets.h>
#include <nlohmann/json.hpp>
#include <tbb/global_control.h>

#include "core/experiment/settings.hpp"
#include "core/forest/extra_trees.hpp"
#include "core/pfqi/pfqi_learner.hpp"
#include "core/problem/problem.hpp"
#include "envs/tasks.hpp"
#include "tests/benchmarks/generated_task.hpp"
#include "tests/benchmarks/timing.hpp"

namespace pfqi {
namespace {

struct Options {
  std::string task;
  std::string log;
  std::vector<int> shape;
  std::map<std::string, std::string> settings;
  int warmUp = 16;
  int timed = 0;
  int threads = 2;
  std::string vectors;
  std::string dump;
};

/// One row of doubles for each transition: s, s', controls, action, reward, terminal, target.
void dump(const std::string& path, const Batch& batch, std::span<const double> targets) {
  std::ofstream file(path, std::ios::binary);
  const auto write = [&](std::span<const double> values) {
    file.write(reinterpret_cast<const char*>(values.data()),
               static_cast<std::streamsize>(values.size_bytes()));
  };
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Transition& transition = batch.transitions[i];
    write(batch.state(transition.state));
    write(batch.state(transition.next));
    write(batch.actions.controls(transition.action));
    write(std::array<double, 4>{static_cast<double>(transition.action), transition.reward,
                                transition.terminal ? 1.0 : 0.0, targets[i]});
  }
}

/// The first targets are just the rewards, which are far too easy to fit, so timing starts later.
nlohmann::json timeExact(const Options& options, const Experiment& experiment, const Batch& batch,
                         const Regressor& regressor, const RunControl& control) {
  const int persistence = experiment.persistences.front();
  const auto fitter = regressor.makeFitter({}, control);
  PersistentFqi fqi(batch, *fitter, experiment.timing.baseGamma(), persistence);
  while (fqi.iteration() < options.warmUp) {
    fqi.iterate({fqi.iteration() % 8 == 0 ? Structure::Fresh : Structure::Reused});
  }
  if (!options.dump.empty()) {
    dump(options.dump, batch, fqi.targets());
  }
  std::vector<double> seconds(options.timed);
  for (double& iteration : seconds) {
    iteration = secondsOf([&] { fqi.iterate({}); });
  }
  return seconds;
}

/// Every arm from start to end, with all its regrowing and its residuals.
nlohmann::json timeWhole(const Experiment& experiment, const Batch& batch,
                         const Regressor& regressor, const RunControl& control) {
  std::vector<double> seconds;
  for (const Arm& arm : armsOf(experiment)) {
    const PfqiPlan plan{{experiment.seed, 0, experiment.timing.baseGamma(), arm.finalIteration,
                         experiment.evaluation.checkpoints},
                        arm.persistence,
                        {experiment.forest.regrowEvery, experiment.forest.draftShare()}};
    PfqiLearner learner(batch, batch.starts, regressor, plan, control);
    const double whole = secondsOf([&] {
      while (!learner.finished()) {
        learner.advance({});
      }
    });
    seconds.push_back(whole / plan.schedule().lastIteration());
  }
  return seconds;
}

std::vector<std::string> vectorNames() {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    names.emplace_back(hwy::TargetName(target));
  }
  return names;
}

void limitVectors(const std::string& name) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name == hwy::TargetName(target)) {
      hwy::SetSupportedTargetsForTest(target);
      return;
    }
  }
  throw std::runtime_error("This processor has no " + name);
}

Subject subjectOf(const Options& options) {
  if (!options.log.empty()) {
    PartialExperiment given;
    given.logFiles = {options.log};
    return resolve(builtInTasks(), given).subject;
  }
  return Subject(options.shape.empty()
                     ? findTask(builtInTasks(), options.task)
                     : generatedTask(options.shape[0], options.shape[1], options.shape[2]));
}

nlohmann::json measure(const Options& options) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, options.threads);
  if (!options.vectors.empty()) {
    limitVectors(options.vectors);
  }
  const Subject subject = subjectOf(options);
  Experiment experiment = subject.preset(options.timed > 0 ? Preset::Paper : Preset::Quick);
  for (const auto& [key, value] : options.settings) {
    findSetting(key).assign(experiment, value);
  }

  const RunControl control;
  const Batch batch = *resolve(subject, experiment).firstBatch({}, control);
  const auto regressor =
      makeExtraTrees(batch, experiment.learning.layout, experiment.forest, control);
  return {{"seconds", options.timed > 0 ? timeExact(options, experiment, batch, *regressor, control)
                                        : timeWhole(experiment, batch, *regressor, control)},
          {"transitions", batch.transitions.size()},
          {"state_size", batch.stateSize},
          {"actions", batch.actions.size()},
          {"vectors", vectorNames()},
          {"levels", batch.actions.levels()},
          {"joint", experiment.learning.layout == Layout::Joint},
          {"gamma", experiment.timing.baseGamma()},
          {"k", experiment.persistences},
          {"iterations", experiment.learning.iterations},
          {"trees", experiment.forest.trees},
          {"min_split", experiment.forest.minSplit},
          {"min_leaf", experiment.forest.minLeaf}};
}

}  // namespace
}  // namespace pfqi

int main(int argc, char** argv) {
  pfqi::Options options;
  CLI::App app("Times PFQI iterations.");
  app.add_option("--env", options.task);
  app.add_option("--data", options.log, "A log, in place of a task");
  app.add_option("--generated", options.shape, "State values, controls, levels")->expected(3);
  app.add_option("--set", options.settings, "A setting's key and value");
  app.add_option("--exact", options.timed, "Time this many exact iterations, not a quick run");
  app.add_option("--warm-up", options.warmUp, "Iterations before the exact ones");
  app.add_option("--threads", options.threads);
  app.add_option("--vectors", options.vectors, "AVX3, AVX2, SSE4, SSSE3 or SCALAR");
  app.add_option("--dump", options.dump, "Write the batch and the first timed targets here");
  CLI11_PARSE(app, argc, argv);
  std::cout << pfqi::measure(options) << '\n';
}
