#pragma once

#include <functional>
#include <optional>
#include <set>

#include <nlohmann/json_fwd.hpp>

#include "core/simulator/spaces.hpp"
#include "core/twin/excerpt.hpp"
#include "core/twin/twins.hpp"

namespace pfqi {

/// Those of the user's formulas that a twin can work out for itself, and so need not fit. A formula
/// is one if it reads only the state and the actions, and gives what the batch holds.
class KnownRules {
 public:
  KnownRules(const LogFormulas& formulas, const Spaces& spaces, const Excerpt& rows);
  KnownRules(const nlohmann::json& stored, const Spaces& spaces);

  /// Works out the derived values of the trajectory's last state.
  void derive(Trajectory& past) const;
  // Each is of the last step, and empty if there is no such formula or it has no value here.
  [[nodiscard]] std::optional<double> reward(const Trajectory& past) const;
  [[nodiscard]] std::optional<bool> ends(const Trajectory& past) const;
  /// The values of the state that the reward's formula reads.
  [[nodiscard]] const std::set<std::size_t>& rewarded() const { return rewarded_; }

  [[nodiscard]] nlohmann::json encode() const;

 private:
  /// A value from the end of a trajectory.
  using Reader = std::function<double(const Trajectory&)>;
  class Binder;

  KnownRules(LogFormulas formulas, const Spaces& spaces);

  LogFormulas formulas_;  // A reward or an end that is not known is empty.
  Reader reward_;
  std::set<std::size_t> rewarded_;
  Reader ends_;
  std::vector<std::pair<std::size_t, Reader>> derived_;  // By place in the state, in order.
};

}  // namespace pfqi
