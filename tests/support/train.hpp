#pragma once

#include <map>
#include <mutex>

#include "core/experiment/experiment_toml.hpp"
#include "core/run/runner.hpp"
#include "envs/tasks.hpp"

namespace pfqi::test {

inline Experiment experimentOf(std::string_view toml) {
  return parseToml(toml).complete(builtInTasks());
}

/// Trains with no file.
inline Results train(const Experiment& experiment, int threads = 0) {
  struct Collector final : RunListener {
    explicit Collector(const Experiment& own) : results(own) {}

    void started() override {}
    void iterated(double /*share*/) override {}
    void noted(std::string /*note*/) override {}
    void reached(const Checkpoint& checkpoint, std::shared_ptr<const QFunction> /*q*/,
                 std::vector<double> /*memory*/) override {
      const std::scoped_lock lock(mutex);
      results.add(checkpoint);
    }
    void measured(BaselineReturn baseline) override {
      const std::scoped_lock lock(mutex);
      results.add(baseline);
    }

    std::mutex mutex;
    Results results;
  } collector(experiment);
  RunControl control;
  runExperiment(findTask(builtInTasks(), experiment.task), experiment, {.threads = threads},
                collector, control);
  return collector.results;
}

inline double finalMean(const Results& results, int arm, Metric metric = Metric::ExpectedReturn) {
  return results.curve(arm, metric).back().value.mean;
}

}  // namespace pfqi::test

/// Fails the test unless the two differ by no more than the tolerance.
#define COMPARE_WITHIN(actual, expected, tolerance) \
  QCOMPARE_LE(std::abs((actual) - (expected)), tolerance)
