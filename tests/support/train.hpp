#pragma once

#include <mutex>

#include "core/base/parallel.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/run/runner.hpp"
#include "envs/tasks.hpp"

namespace pfqi::test {

inline Problem problemOf(std::string_view toml) {
  return resolve(builtInTasks(), parseToml(toml));
}

/// Of a built-in task, with none of the user's files.
inline Problem problemOf(const Experiment& experiment) {
  return resolve(Subject(builtInTasks(), experiment), experiment);
}

inline Experiment experimentOf(std::string_view toml) {
  return problemOf(toml).experiment;
}

/// Learns with no file, and so with no judging.
inline Results train(const Problem& problem, int threads = 0) {
  struct Collector final : RunListener {
    explicit Collector(const Experiment& own) : results(own) {}

    void started() override {}
    void iterated(double /*share*/) override {}
    void reached(const Checkpoint& checkpoint, std::shared_ptr<const QFunction> /*q*/,
                 std::vector<double> /*state*/) override {
      const std::scoped_lock lock(mutex);
      results.add(checkpoint);
    }
    void found(Records records) override {
      const std::scoped_lock lock(mutex);
      for (const BaselineReturn& baseline : records.baselines) {
        results.add(baseline);
      }
    }

    std::mutex mutex;
    Results results;
  } collector(problem.experiment);
  RunControl control;
  withThreads(threads, [&] { learn(problem, {}, collector, control); });
  return collector.results;
}

inline double finalMean(const Results& results, int arm, Metric metric = Metric::ExpectedReturn) {
  return results.curve(arm, metric).back().value.mean;
}

}  // namespace pfqi::test

/// Fails the test unless the two differ by no more than the tolerance.
#define COMPARE_WITHIN(actual, expected, tolerance) \
  QCOMPARE_LE(std::abs((actual) - (expected)), tolerance)
