#include "core/pfqi/schedule.hpp"

#include <algorithm>
#include <bit>

namespace pfqi {

Schedule::Schedule(const LearningPlan& plan, int persistence, Regrowing regrowing)
    : persistence_(persistence),
      final_(plan.iterations),
      spacing_(persistence * std::max(1, final_ / persistence / plan.checkpoints)),
      regrowing_(regrowing),
      // The draft's noise would stay in the final policy and its residual, but fades in a few fits.
      firstWhole_(regrowing.draftShare < 1 ? final_ - std::max(3, final_ / 16) : 0) {}

bool Schedule::isCheckpoint(int iteration) const {
  // The earliest one lets a curve start within moments.
  return iteration > 0 && iteration <= final_ &&
         (iteration % spacing_ == 0 || iteration == persistence_ || iteration == final_);
}

FitEffort Schedule::effort(int iteration) const {
  const bool draft = iteration < firstWhole_;
  // Targets change their form fastest at first.
  const bool early = iteration < regrowing_.every && std::has_single_bit(unsigned(iteration));
  // Two ends with one shape would hide the forest's own noise from the residual, and mislead B_k.
  // A draft is so noisy that two shapes would mislead it more.
  const bool endOfResidual =
      isCheckpoint(iteration) || (!draft && isCheckpoint(iteration - persistence_));
  const bool due = iteration % spacing_ % regrowing_.every == 0 || iteration == firstWhole_;
  return {early || endOfResidual || due ? Structure::Fresh : Structure::Reused, draft};
}

double Schedule::cost(int iteration) const {
  const auto [structure, draft] = effort(iteration);
  return (structure == Structure::Fresh ? 30 : 1) * (draft ? regrowing_.draftShare : 1);
}

}  // namespace pfqi
