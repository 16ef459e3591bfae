#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "envs/inventory/warehouse.hpp"

namespace pfqi::inventory {

/// V in one period. Its features are 1, how far the total is past 300 and past 400, and each stock
/// up to each of five levels, all in hundreds. So it is a sum of parts, and an order changes two.
class StockValue {
 public:
  static constexpr std::array levels{10.0, 25.0, 50.0, 100.0, 200.0};
  static constexpr int features = 3 + levels.size() * commodities;

  StockValue(std::span<const double> allWeights, int period)
      : weights_(&allWeights[period * features]) {}

  static void writeFeatures(const Amounts& stocks, std::span<double> out) {
    out[0] = 1;
    out[1] = unit * std::max(0.0, sumOf(stocks) - 300);
    out[2] = unit * std::max(0.0, sumOf(stocks) - 400);
    for (std::size_t at = 3; const double level : levels) {
      for (const double stock : stocks) {
        out[at++] = unit * std::min(stock, level);
      }
    }
  }

  [[nodiscard]] double ofTotal(double total) const {
    return weights_[0] + unit * (weights_[1] * (std::max(total, 300.0) - 300) +
                                 weights_[2] * (std::max(total, 400.0) - 400));
  }

  [[nodiscard]] double ofStock(int commodity, double stock) const {
    double sum = 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      sum += weights_[3 + level * commodities + commodity] * std::min(stock, levels[level]);
    }
    return unit * sum;
  }

  [[nodiscard]] Amounts ofStocks(const Amounts& stocks) const {
    Amounts parts;
    for (int i = 0; i < commodities; ++i) {
      parts[i] = ofStock(i, stocks[i]);
    }
    return parts;
  }

  [[nodiscard]] double of(const Amounts& stocks) const {
    return ofTotal(sumOf(stocks)) + sumOf(ofStocks(stocks));
  }

 private:
  static constexpr double unit = 0.01;

  const double* weights_;
};

}  // namespace pfqi::inventory
