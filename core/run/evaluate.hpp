#pragma once

#include "core/base/run_control.hpp"
#include "core/task/task.hpp"

namespace pfqi {

struct Evaluation {
  int run = 0;  ///< Chooses the start states, which are the same for every policy and persistence.
  int episodes = 1;
  int persistence = 1;
};

/// The mean discounted return of a policy, with each action held for the persistence.
double expectedReturn(const Task& task, const Experiment& experiment, const ActionChooser& policy,
                      const Evaluation& evaluation, const RunControl& control);

}  // namespace pfqi
