#pragma once

#include <memory>

#include "core/regression/q_function.hpp"

namespace pfqi {

/// One arm's Q in the first run.
struct LearnedPolicy {
  int arm = 0;
  int iteration = 0;
  std::shared_ptr<const QFunction> q;
};

}  // namespace pfqi
