#pragma once

#include <memory>

#include "core/forest/plain_forest.hpp"
#include "core/simulator/policy.hpp"
#include "core/twin/encoding.hpp"

namespace pfqi {

/// The controller that recorded a batch, as trees that predict its action.
class ControllerCopy {
 public:
  enum class Manner {
    Drawn,       ///< From the chances that the state and the last step give: as it was logged.
    Likeliest,   ///< The likeliest of those, which takes any random part out.
    Memoryless,  ///< The likeliest from the state alone, in case random actions were held.
    /// The middle level, from the state alone. It takes out a dither around a continuous control,
    /// if it is fitted only to the rows at which the action changes.
    Median,
  };

  /// From these rows, of which there is at least one.
  ControllerCopy(Encoding encoding, const Excerpt& excerpt, std::span<const std::size_t> rows,
                 Manner manner, StreamKey stream, const RunControl& control);
  ControllerCopy(const nlohmann::json& stored, const Spaces& spaces);

  [[nodiscard]] std::vector<double> chances(const Trajectory& past) const;
  [[nodiscard]] Action choose(const Trajectory& past, RandomStream& chance) const;
  [[nodiscard]] nlohmann::json encode() const;

 private:
  [[nodiscard]] History history() const {
    return manner_ >= Manner::Memoryless ? History() : History{1, 1};
  }
  [[nodiscard]] Eigen::Index featureCount() const { return encoding_.sizeWith(history()); }
  [[nodiscard]] Eigen::VectorXf featuresOf(const Trajectory& past) const;

  Encoding encoding_;
  Manner manner_;
  SampleForest forest_;
};

Policy policyOf(std::shared_ptr<const ControllerCopy> copy);

}  // namespace pfqi
