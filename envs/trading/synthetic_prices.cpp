#include <fmt/format.h>

#include "envs/trading/trading.hpp"

namespace pfqi {
namespace {

// A random walk about as restless as EUR/USD, with a pull back to the day's first price so that
// there is something to learn.
Prices generate() {
  constexpr int days = 64;
  constexpr int minutes = historyMinutes + 1170;
  constexpr double largestShock = 1e-4;
  constexpr double pullMinutes = 60;

  Prices prices;
  prices.sessionStart = 60;
  RandomStream random({});
  double price = 1.1;
  for (int day = 1; day <= days; ++day) {
    std::vector<double> closes{price};
    while (closes.size() < minutes) {
      price += (closes.front() - price) / pullMinutes;
      for (int shock = 0; shock < 4; ++shock) {
        price += random.uniform(-largestShock, largestShock);
      }
      closes.push_back(price);
    }
    prices.days.push_back({fmt::format("day {}", day), std::move(closes)});
  }
  return prices;
}

}  // namespace

const Prices& syntheticPrices() {
  static const Prices prices = generate();
  return prices;
}

}  // namespace pfqi
