#include "core/pfqi/persistent_fqi.hpp"

#include "core/base/parallel.hpp"

namespace pfqi {

PersistentFqi::PersistentFqi(const Batch& batch, Fitter& fitter, double gamma, int persistence)
    : batch_(batch), fitter_(fitter), gamma_(gamma), persistence_(persistence) {
  targets_.reserve(batch.transitions.size());
  for (const Transition& transition : batch.transitions) {
    targets_.push_back(transition.reward);
  }
}

//   y = r + gamma max_b Q(s', b)   if j mod k = 0   (the optimal operator)
//   y = r + gamma Q(s', a)         otherwise        (the persistent operator)
void PersistentFqi::iterate(FitEffort effort) {
  fitter_.fit(targets_, ++iteration_, effort);

  std::vector<double>& future = targets_;
  fitter_.answer(iteration_ % persistence_ == 0 ? Query::Best : Query::Held, future);
  parallelBlocks(targets_.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Transition& transition = batch_.transitions[i];
      targets_[i] = transition.reward + (transition.terminal ? 0 : gamma_ * future[i]);
    }
  });
}

}  // namespace pfqi
