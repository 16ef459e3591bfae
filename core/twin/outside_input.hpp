#pragma once

#include <functional>
#include <vector>

#include <Eigen/Core>

#include "core/twin/excerpt.hpp"

namespace pfqi {

/// A value of the state that something outside the plant sets, such as a setpoint: it rests, and
/// now and then jumps for no reason that the log shows. A regression would let it creep instead,
/// and a policy would learn to move it.
struct OutsideInput {
  Eigen::Index value = 0;
  double chance = 0;           ///< Of a jump, in one step.
  std::vector<double> levels;  ///< Where the logged jumps ended.

  /// Takes as many numbers from the stream whatever happens, so that all policies meet one
  /// schedule.
  [[nodiscard]] double next(double present, RandomStream& random) const;
};

/// A model's prediction of one value's change in a row that it was not fitted to, in any unit.
using HeldOutChange = std::function<double(std::size_t row, Eigen::Index value)>;

std::vector<OutsideInput> findOutsideInputs(const Excerpt& rows, const HeldOutChange& predicted);

}  // namespace pfqi
