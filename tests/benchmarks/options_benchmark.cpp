// The product's side of options.py. Times iterations of each arm of inventory's `quick` preset, and
// prints one JSON object with their seconds and the start's value after them.

#include <iostream>

#include <nlohmann/json.hpp>

#include "core/experiment/arms.hpp"
#include "core/ofvi/option_q.hpp"
#include "core/ofvi/option_value_iteration.hpp"
#include "envs/tasks.hpp"
#include "tests/benchmarks/timing.hpp"

int main() {
  using namespace pfqi;
  constexpr std::uint64_t iterations = 10;
  const Task& task = findTask(builtInTasks(), "inventory");
  const Experiment experiment = task.preset(Preset::Quick);
  const auto model = task.makeModel(experiment);
  const RunControl control;

  nlohmann::json report;
  for (const Arm& arm : armsOf(experiment)) {
    Lookahead lookahead = lookaheadOf(*model, experiment.ofvi, experiment.timing.baseGamma(),
                                      arm.persistence, arm.optionSet);
    for (std::uint64_t iteration = 1; iteration <= iterations; ++iteration) {
      report[arm.name]["seconds"].push_back(secondsOf([&] {
        iterateValues(*model, lookahead, experiment.ofvi.sampledStates, {.index = iteration << 32},
                      control);
      }));
    }
    report[arm.name]["value"] = model->value(lookahead.weights, model->startState());
  }
  std::cout << report << '\n';
}
