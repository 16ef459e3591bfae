#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "core/batch/batch.hpp"
#include "core/simulator/simulator.hpp"

namespace pfqi {

/// The states of part of an episode, and the actions between them.
struct Trajectory {
  std::size_t stateSize = 0;
  std::vector<double> states;  ///< One after another, and one more than there are actions.
  std::vector<Action> actions;

  Trajectory() = default;
  explicit Trajectory(StateView first)
      : stateSize(first.size()), states(first.begin(), first.end()) {}

  /// So many steps ago.
  [[nodiscard]] StateView state(std::size_t lag = 0) const {
    return {&states[(actions.size() - lag) * stateSize], stateSize};
  }

  void append(Action action, StateView next) {
    actions.push_back(action);
    states.insert(states.end(), next.begin(), next.end());
  }
};

/// A batch's transitions as rows to fit to: all of them, or of a large batch evenly spread blocks.
/// The batch must outlive it.
class Excerpt {
 public:
  static constexpr int folds = 4;

  /// Neighbouring rows are alike, so they are held out together, in blocks. `draw` decides which.
  Excerpt(const Batch& batch, std::size_t mostRows, RandomStream draw);

  [[nodiscard]] const Batch& batch() const { return batch_; }
  [[nodiscard]] std::size_t size() const { return positions_.size(); }
  [[nodiscard]] const Transition& operator[](std::size_t row) const {
    return batch_.transitions[positions_[row]];
  }
  [[nodiscard]] int foldOf(std::size_t row) const { return folds_[row]; }
  /// Whether the row goes on from the one before it, in the same fold.
  [[nodiscard]] bool continues(std::size_t row) const;
  /// Up to `depth` steps that led to the row's state.
  [[nodiscard]] Trajectory pastOf(std::size_t row, int depth) const {
    return pastOf(batch_, positions_[row], depth);
  }
  /// The same for any transition of a batch.
  static Trajectory pastOf(const Batch& batch, std::size_t position, int depth);

 private:
  const Batch& batch_;
  std::vector<std::size_t> positions_;
  std::vector<std::uint8_t> folds_;
};

/// So many rows, or all there are, evenly spread among those that pass the test.
template <class Test>
std::vector<std::size_t> rowsWhere(const Excerpt& rows, Test test,
                                   std::size_t most = std::numeric_limits<std::size_t>::max()) {
  std::vector<std::size_t> found;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (test(row)) {
      found.push_back(row);
    }
  }
  const std::size_t kept = std::min(found.size(), most);
  for (std::size_t index = 0; index < kept; ++index) {
    found[index] = found[index * found.size() / kept];
  }
  found.resize(kept);
  return found;
}

}  // namespace pfqi
