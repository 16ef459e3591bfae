#pragma once

#include <cmath>

#include <Eigen/Core>

namespace pfqi {

/// Kingma and Ba (2015), with their constants, and the weight decay of Loshchilov and Hutter
/// (2019).
struct Adam {
  Eigen::ArrayXf mean;
  Eigen::ArrayXf square;
  double steps = 0;

  void descend(Eigen::VectorXf& weights, const Eigen::VectorXf& gradient, double rate,
               double decay) {
    // A dead unit's averages would decay into subnormal numbers, which are slow.
    constexpr float floor = 1e-25F;
    mean = 0.9F * mean + 0.1F * gradient.array() + floor;
    square = 0.999F * square + 0.001F * gradient.array().square() + floor;
    ++steps;
    const auto size = static_cast<float>(rate * std::sqrt(1 - std::pow(0.999, steps)) /
                                         (1 - std::pow(0.9, steps)));
    weights.array() = static_cast<float>(1 - rate * decay) * weights.array() -
                      size * mean / (square.sqrt() + 1e-8F);
  }
};

}  // namespace pfqi
