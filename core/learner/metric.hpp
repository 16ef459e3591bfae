#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace pfqi {

enum class Metric {
  ExpectedReturn,
  EstimatedReturn,
  BellmanResidual,
  SelectionIndex,
  ValueError,
  LargestError,
  PrimitiveReturn,
  SimulatorSteps
};

struct MetricInfo {
  Metric metric;
  std::string_view key;  ///< In result files and JSON.
  std::string_view title;
  std::string_view help;
};

inline constexpr std::array metrics{
    MetricInfo{Metric::ExpectedReturn, "expected_return", "Expected return",
               "What the policy really earns: the mean discounted return of simulated episodes, "
               "with each action held for k steps, or each option run until it stops."},
    MetricInfo{Metric::EstimatedReturn, "estimated_return", "Estimated return",
               "What the learner believes the policy earns: its value of the first states."},
    MetricInfo{Metric::BellmanResidual, "bellman_residual", "Bellman residual",
               "How far Q still moves in k more iterations, averaged over the batch. The lower it "
               "is, the more the estimate can be trusted."},
    MetricInfo{Metric::SelectionIndex, "selection_index", "Selection index B_k",
               "The estimated return less a penalty for the residual. It needs no simulator, and "
               "the paper selects the k with the highest index."},
    MetricInfo{Metric::ValueError, "value_error", "Mean error",
               "How far the fitted value V is from the exact V*, on average over the states."},
    MetricInfo{Metric::LargestError, "largest_error", "Largest error",
               "How far the fitted value V is from the exact V*, at the worst state."},
    MetricInfo{Metric::PrimitiveReturn, "primitive_return", "Primitive return",
               "What the same values earn if the options serve only for planning, and the policy "
               "chooses a primitive action at every step."},
    MetricInfo{Metric::SimulatorSteps, "simulator_steps", "Simulator steps",
               "How many steps of the model the planning has taken so far."},
};

constexpr const MetricInfo& infoOf(Metric metric) {
  return metrics[static_cast<std::size_t>(metric)];
}

/// A value for each metric.
template <class Value>
struct ByMetric {
  std::array<Value, metrics.size()> values{};

  Value& operator[](Metric metric) { return values[static_cast<std::size_t>(metric)]; }
  const Value& operator[](Metric metric) const { return values[static_cast<std::size_t>(metric)]; }
  bool operator==(const ByMetric&) const = default;
};

}  // namespace pfqi
