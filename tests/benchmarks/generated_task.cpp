#include "tests/benchmarks/generated_task.hpp"

#include <cmath>
#include <utility>

namespace pfqi {
namespace {

/// A ring of coupled values, each pushed by one control. The reward wants the first few near 0.
class Ring final : public Simulator {
 public:
  Ring(std::size_t size, ActionSet actions) : actions_(std::move(actions)), state_(size) {}

  void reset(RandomStream random) override {
    random_ = random;
    for (double& value : state_) {
      value = random_.uniform(-1, 1);
    }
  }

  StepOutcome step(Action action) override {
    const std::vector<double> push = actions_.controls(action);
    const std::vector<double> before = state_;
    double reward = 0;
    for (std::size_t i = 0; i < state_.size(); ++i) {
      const double neighbour = before[(i + 1) % before.size()];
      state_[i] = 0.9 * before[i] + (i % 2 == 0 ? 0.2 : -0.2) * std::sin(2 * neighbour) +
                  0.1 * push[i % push.size()] + random_.uniform(-0.05, 0.05);
      reward -= state_[i] * state_[i] / static_cast<double>(1 + i);
    }
    return {reward, false};
  }

  [[nodiscard]] std::span<const double> state() const override { return state_; }
  [[nodiscard]] Scene scene() const override { return {}; }

 private:
  ActionSet actions_;
  std::vector<double> state_;
  RandomStream random_{{}};
};

}  // namespace

Task generatedTask(int stateSize, int controls, int levels) {
  std::vector<double> values(levels);
  for (int level = 0; level < levels; ++level) {
    values[level] = 2.0 * level / (levels - 1) - 1;
  }
  Task task;
  task.name = "generated";
  task.stateNames.resize(stateSize);
  task.actions = ActionSet::grid(std::vector(controls, values));
  task.adjustPreset = [](Experiment& experiment) {
    experiment.timing.horizon = 100;
    experiment.timing.gamma = 0.95;
    experiment.learning.iterations = 64;
  };
  task.makeSimulator = [stateSize, actions = task.actions](const Experiment&) {
    return std::make_unique<Ring>(stateSize, actions);
  };
  return task;
}

}  // namespace pfqi
