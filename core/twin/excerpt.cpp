#include "core/twin/excerpt.hpp"

#include <array>
#include <utility>

namespace pfqi {
namespace {

bool follows(const Transition& before, const Transition& after) {
  return !before.terminal && before.next == after.state;
}

}  // namespace

Excerpt::Excerpt(const Batch& batch, std::size_t mostRows, RandomStream draw) : batch_(batch) {
  const std::size_t all = batch.transitions.size();
  const std::size_t blockRows = std::clamp<std::size_t>(all / 16, 1, 50);
  const std::size_t allBlocks = (all + blockRows - 1) / blockRows;
  const std::size_t blocks = std::min(allBlocks, mostRows / blockRows);
  std::array<std::uint8_t, folds> order{0, 1, 2, 3};
  for (std::size_t block = 0; block < blocks; ++block) {
    // Each fold gets one of every four blocks, by Fisher and Yates's shuffle.
    const int place = static_cast<int>(block % folds);
    std::swap(order[place], order[place + draw.below(folds - place)]);
    const std::size_t first = block * allBlocks / blocks * blockRows;
    for (std::size_t position = first; position < std::min(first + blockRows, all); ++position) {
      positions_.push_back(position);
      folds_.push_back(order[place]);
    }
  }
}

bool Excerpt::continues(std::size_t row) const {
  return row > 0 && row < size() && foldOf(row - 1) == foldOf(row) &&
         follows((*this)[row - 1], (*this)[row]);
}

Trajectory Excerpt::pastOf(const Batch& batch, std::size_t position, int depth) {
  const std::vector<Transition>& steps = batch.transitions;
  std::size_t first = position;
  while (first > 0 && std::cmp_less(position - first, depth) &&
         follows(steps[first - 1], steps[first])) {
    --first;
  }
  Trajectory past(batch.state(steps[first].state));
  for (; first < position; ++first) {
    past.append(steps[first].action, batch.state(steps[first].next));
  }
  return past;
}

}  // namespace pfqi
