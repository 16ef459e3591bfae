#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/simulator/policy.hpp"

namespace pfqi {

/// A learned Q. It never changes, any thread may use it, and it starts no threads of its own.
class QFunction {
 public:
  virtual ~QFunction() = default;

  /// Q(state, a) for each action; minus infinity for one that the batch says nothing about.
  [[nodiscard]] virtual std::vector<double> values(std::span<const double> state) const = 0;
  /// The form kept in a result file; empty for one that is never stored.
  [[nodiscard]] virtual std::vector<std::uint8_t> encode() const { return {}; }
  /// If set, values() are for these, with minus infinity for one that may not start.
  [[nodiscard]] virtual std::shared_ptr<const OptionSet> options() const { return {}; }
};

/// The action of the highest value; the first among equals.
inline Action greedyAction(std::span<const double> values) {
  return static_cast<Action>(std::max_element(values.begin(), values.end()) - values.begin());
}

inline Policy greedyPolicy(const std::shared_ptr<const QFunction>& q) {
  return policyOf([q](StateView state) { return greedyAction(q->values(state)); }, q->options());
}

}  // namespace pfqi
