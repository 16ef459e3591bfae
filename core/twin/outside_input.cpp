#include "core/twin/outside_input.hpp"

#include <utility>

namespace pfqi {
namespace {

constexpr double mostJumps = 0.05;     // Of the rows.
constexpr double smallestJump = 0.1;   // Of the range, on average. A coarse sensor's are smaller.
constexpr double clearlyForeseen = 3;  // Standard errors.

/// What a line in `level` leaves of the values.
Eigen::ArrayXd beyond(const Eigen::ArrayXd& level, const Eigen::ArrayXd& values) {
  const Eigen::VectorXd direction = (level - level.mean()).matrix().stableNormalized();
  return values - values.mean() - direction.dot(values.matrix()) * direction.array();
}

/// From its top a value can only fall, whoever sets it, so its own level is no reason.
bool isForeseen(const Eigen::ArrayXd& level, const Eigen::ArrayXd& change,
                const Eigen::ArrayXd& predicted) {
  const Eigen::ArrayXd agreement = beyond(level, change) * beyond(level, predicted);
  return agreement.sum() > clearlyForeseen * agreement.matrix().stableNorm();
}

}  // namespace

double OutsideInput::next(double present, RandomStream& random) const {
  const bool jumps = random.uniform() < chance;
  const std::size_t first = random.below(static_cast<int>(levels.size()));
  for (std::size_t tried = 0; jumps && tried < levels.size(); ++tried) {
    if (const double level = levels[(first + tried) % levels.size()]; level != present) {
      return level;
    }
  }
  return present;
}

std::vector<OutsideInput> findOutsideInputs(const Excerpt& rows, const HeldOutChange& predicted) {
  const Batch& batch = rows.batch();
  const auto count = static_cast<Eigen::Index>(rows.size());
  std::vector<OutsideInput> inputs;
  for (Eigen::Index value = 0; std::cmp_less(value, batch.stateSize); ++value) {
    OutsideInput input{value};
    Eigen::ArrayXd level(count);
    Eigen::ArrayXd change(count);
    for (Eigen::Index row = 0; row < count; ++row) {
      const double next = batch.state(rows[row].next)[value];
      level[row] = batch.state(rows[row].state)[value];
      change[row] = next - level[row];
      if (change[row] != 0) {
        input.levels.push_back(next);
      }
    }
    const auto jumps = static_cast<double>(input.levels.size());
    input.chance = jumps / static_cast<double>(count);
    if (jumps > 0 && input.chance <= mostJumps &&
        change.abs().sum() >= jumps * smallestJump * (level.maxCoeff() - level.minCoeff()) &&
        !isForeseen(level, change, Eigen::ArrayXd::NullaryExpr(count, [&](Eigen::Index row) {
                      return predicted(row, value);
                    }))) {
      inputs.push_back(std::move(input));
    }
  }
  return inputs;
}

}  // namespace pfqi
