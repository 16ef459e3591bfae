#include "core/shrink/lessons.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace pfqi {

void Lessons::add(const QFunction& teacher, const StateList& from, std::size_t most,
                  RandomStream random, const RunControl& control) {
  const std::size_t first = values.size();
  const std::size_t count = std::min(most, from.size());
  for (std::size_t part = 0; part < count; ++part) {
    // A fixed stride could keep step with the decisions, or with a swing of the plant.
    const std::size_t begin = part * from.size() / count;
    const std::size_t end = (part + 1) * from.size() / count;
    states.add(from[begin + random.below(static_cast<int>(end - begin))]);
  }
  values.resize(first + count);
  parallelBlocks(count, 64, [&](std::size_t begin, std::size_t end) {
    control.poll();
    for (std::size_t row = first + begin; row < first + end; ++row) {
      values[row] = teacher.values(states[row]);
    }
  });
}

}  // namespace pfqi
