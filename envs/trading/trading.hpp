#pragma once

#include <span>

#include "core/prices/prices.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// Foreign exchange, one minute a step and one day an episode, as in Metelli et al. (2020).
Task tradingTask();

/// 64 generated days, the same every time.
const Prices& syntheticPrices();

/// A day so far. Each span has an entry for every step that has been taken.
struct TradingView {
  const TradingDay& day;
  int sessionStart = 0;
  bool synthetic = false;
  std::span<const int> positions;
  std::span<const double> profits;  ///< Running, after fees, and not discounted.
};

Scene drawTrading(const TradingView& view);

}  // namespace pfqi
