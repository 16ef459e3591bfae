#include "core/pfqi/schedule.hpp"

#include <algorithm>
#include <bit>

namespace pfqi {

Schedule::Schedule(const LearningPlan& plan, int persistence, int regrowEvery)
    : persistence_(persistence),
      final_(plan.iterations),
      spacing_(persistence * std::max(1, final_ / persistence / plan.checkpoints)),
      regrowEvery_(regrowEvery) {}

bool Schedule::isCheckpoint(int iteration) const {
  // The earliest one lets a curve start within moments.
  return iteration > 0 && iteration <= final_ &&
         (iteration % spacing_ == 0 || iteration == persistence_ || iteration == final_);
}

Structure Schedule::structure(int iteration) const {
  // Targets change their form fastest at first.
  const bool early = iteration < regrowEvery_ && std::has_single_bit(unsigned(iteration));
  // Two ends with one shape would hide the forest's own noise from the residual, and mislead B_k.
  const bool endOfResidual = isCheckpoint(iteration) || isCheckpoint(iteration - persistence_);
  const bool due = iteration % spacing_ % regrowEvery_ == 0;
  return early || endOfResidual || due ? Structure::Fresh : Structure::Reused;
}

}  // namespace pfqi
