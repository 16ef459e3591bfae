#include "core/batch/batch.hpp"

namespace pfqi {

std::vector<std::span<const Transition>> Batch::episodes() const {
  std::vector<std::span<const Transition>> found;
  found.reserve(starts.size());
  const Transition* first = transitions.data();
  for (const Transition& transition : transitions) {
    if (found.size() + 1 < starts.size() && transition.state == starts[found.size() + 1]) {
      found.emplace_back(first, &transition);
      first = &transition;
    }
  }
  found.emplace_back(first, transitions.data() + transitions.size());
  return found;
}

}  // namespace pfqi
