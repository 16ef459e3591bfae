#pragma once

#include <memory>

#include "core/results/learned_policy.hpp"

namespace pfqi {

/// A Cartpole policy that pushes the way the pole is falling. It cannot hold on at k = 8.
class Balancer : public QFunction {
 public:
  static LearnedPolicy policy(int arm, int iteration = 16) {
    return {arm, iteration, std::make_shared<Balancer>()};
  }

  [[nodiscard]] std::vector<double> values(std::span<const double> state) const override {
    const double lean = 0.02 * state[0] + 0.05 * state[1] + state[2] + 0.3 * state[3];
    return {100 - lean, 100 + lean};
  }
};

}  // namespace pfqi
