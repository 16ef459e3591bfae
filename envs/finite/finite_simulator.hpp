#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/exact/finite_mdp.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// A moment in a finite MDP, `fraction` of the way from one state to the next.
struct Move {
  int from = 0;
  int to = 0;
  std::optional<Action> action;
  double fraction = 1;
  std::span<const int> trail;  ///< The episode's states, up to `from`.
};

/// A task whose dynamics are tables, and so can also be solved exactly.
struct FiniteTask {
  FiniteMdp mdp;
  std::vector<std::vector<double>> observations;  ///< By state.
  Scene (*draw)(const Move& move) = nullptr;
};

/// Gives a task these tables, a simulator of them, and trees that act as a table of Q.
Task finiteTask(Task task, FiniteTask tables);

}  // namespace pfqi
