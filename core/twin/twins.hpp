#pragma once

#include <memory>
#include <optional>

#include "core/batch/origins.hpp"
#include "core/simulator/policy.hpp"
#include "core/simulator/spaces.hpp"
#include "core/twin/behaviour.hpp"
#include "core/twin/twin_check.hpp"

namespace pfqi {

class ControllerCopy;
class Twin;

/// With fewer transitions than this, too little would be left to check a twin on.
inline constexpr std::size_t fewestTwinRows = 200;

/// As a log's settings have them. Each may be empty.
struct LogFormulas {
  std::string reward;
  std::string ends;
  std::string derive;
};

struct TwinPlan {
  bool learns = false;  ///< Policies will learn in a twin, so another has to judge them.
  /// Of a log. Without it the actions are known to be uniform, and there is no controller to copy.
  std::optional<Behaviour> behaviour;
  Origins origins = Origins::FirstStates;
  int horizon = 0;  ///< In transitions, as is the discount.
  double gamma = 0;
  int seed = 0;
  LogFormulas formulas;
};

/// All that is fitted to a batch, and stored with a result. Any thread may use it.
struct Twins {
  std::shared_ptr<const Twin> judging;
  /// If set, where batches are imagined. It has other folds and seeds than the judge, so that a
  /// policy gains little there from the quirks of this one.
  std::shared_ptr<const Twin> learning;
  /// If set, the best copy of the logged controller.
  std::shared_ptr<const ControllerCopy> controller;
  TwinCheck check;  ///< Of the judging twin.
};

/// Requires fewestTwinRows.
Twins fitTwins(const Batch& batch, const Spaces& spaces, const TwinPlan& plan,
               const RunControl& control);

/// Requires a controller.
Policy controllerPolicy(const Twins& twins);

std::vector<std::uint8_t> encodeTwins(const Twins& twins);

/// Throws InputError unless the bytes are twins of these spaces.
Twins decodeTwins(std::span<const std::uint8_t> bytes, const Spaces& spaces);

}  // namespace pfqi
