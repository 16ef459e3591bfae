#include "core/forest/spatial_order.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/parallel.hpp"

namespace pfqi {
namespace {

constexpr std::size_t cellSize = 256;

struct Entry {
  float value;
  std::uint32_t transition;
};

void arrange(const Batch& batch, std::span<Entry> entries, std::size_t depth,
             const RunControl& control) {
  if (entries.size() <= cellSize) {
    std::ranges::sort(entries, {}, &Entry::transition);  // Along an episode, states are close.
    return;
  }
  for (Entry& entry : entries) {
    control.poll();
    const auto state = batch.state(batch.transitions[entry.transition].state);
    entry.value = static_cast<float>(state[depth % state.size()]);
  }
  const std::size_t half = entries.size() / 2;
  std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [](Entry entry) { return std::pair(entry.value, entry.transition); });
  parallelFor(2, [&](std::size_t side) {
    arrange(batch, side == 0 ? entries.first(half) : entries.subspan(half), depth + 1, control);
  });
}

}  // namespace

std::vector<std::uint32_t> spatialOrder(const Batch& batch, const RunControl& control) {
  std::vector<Entry> entries(batch.transitions.size());
  for (std::uint32_t index = 0; index < entries.size(); ++index) {
    entries[index].transition = index;
  }
  arrange(batch, entries, 0, control);
  std::vector<std::uint32_t> order(entries.size());
  std::ranges::transform(entries, order.begin(), &Entry::transition);
  return order;
}

}  // namespace pfqi
