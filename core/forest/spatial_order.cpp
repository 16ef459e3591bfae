#include "core/forest/spatial_order.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/parallel.hpp"

namespace pfqi {
namespace {

struct Entry {
  float value;
  std::uint32_t transition;
};

void arrange(const Batch& batch, Cells cells, std::span<Entry> entries, std::size_t depth,
             const RunControl& control) {
  if (entries.size() <= cells.size) {
    std::ranges::sort(entries, {}, &Entry::transition);  // Along an episode, states are close.
    return;
  }
  for (Entry& entry : entries) {
    control.poll();
    const auto state = batch.state(batch.transitions[entry.transition].*cells.state);
    entry.value = static_cast<float>(state[depth % state.size()]);
  }
  const std::size_t half = entries.size() / 2;
  std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [](Entry entry) { return std::pair(entry.value, entry.transition); });
  parallelFor(2, [&](std::size_t side) {
    arrange(batch, cells, side == 0 ? entries.first(half) : entries.subspan(half), depth + 1,
            control);
  });
}

}  // namespace

std::vector<std::uint32_t> spatialOrder(const Batch& batch, Cells cells,
                                        const RunControl& control) {
  std::vector<Entry> entries(batch.transitions.size());
  for (std::uint32_t index = 0; index < entries.size(); ++index) {
    entries[index].transition = index;
  }
  arrange(batch, cells, entries, 0, control);
  std::vector<std::uint32_t> order(entries.size());
  std::ranges::transform(entries, order.begin(), &Entry::transition);
  return order;
}

}  // namespace pfqi
