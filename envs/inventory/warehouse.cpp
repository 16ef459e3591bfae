#include "envs/inventory/warehouse.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pfqi::inventory {
namespace {

constexpr Amounts peakMonths{1, 3, 7, 10, 8.5, 12, 1, 5.5};
constexpr Amounts deviations{2, 1, 2, 3, 2, 2, 1, 2};
constexpr Amounts peakDemands{16, 10, 20, 4, 10, 9, 20, 16};

using ByPeriod = std::array<Amounts, periods>;

/// The mean demand over so many periods, from each one on.
ByPeriod demandsOver(int span) {
  ByPeriod sums{};
  for (int period = 0; period < periods; ++period) {
    for (int ahead = 0; ahead < span; ++ahead) {
      for (int i = 0; i < commodities; ++i) {
        const double angle = std::numbers::pi * (period + ahead - 2 * peakMonths[i]) / 12;
        sums[period][i] += peakDemands[i] / 2 * (1 + std::cos(angle));
      }
    }
  }
  return sums;
}

const ByPeriod onePeriod = demandsOver(1);
const ByPeriod oneMonth = demandsOver(2);
const ByPeriod threeMonths = demandsOver(6);

}  // namespace

Warehouse Warehouse::of(StateView state) {
  Warehouse warehouse{static_cast<int>(std::clamp(state[0] + 0.5, 0.0, periods - 1.0))};
  std::ranges::transform(state.subspan(1), warehouse.stocks.begin(),
                         [](double stock) { return std::clamp(stock, 0.0, capacity); });
  return warehouse;
}

void Warehouse::write(std::span<double> state) const {
  state[0] = period;
  std::ranges::copy(stocks, &state[1]);
}

Amounts Warehouse::sell(const Amounts& demand) {
  Amounts unmet;
  for (int i = 0; i < commodities; ++i) {
    const double sold = std::min(stocks[i], demand[i]);
    unmet[i] = demand[i] - sold;
    stocks[i] -= sold;
  }
  return unmet;
}

double Warehouse::advance(const Amounts& demand, Order order) {
  double cost = shortageCost(sumOf(sell(demand)));
  if (order.lots > 0) {
    const double quantity = lot * order.lots;
    stocks[order.commodity] += std::clamp(capacity - sumOf(stocks), 0.0, quantity);
    cost +=
        orderCost(order.commodity, quantity);  // All of it is paid for, even if it does not fit.
  }
  period = (period + 1) % periods;
  return -cost;
}

Amounts meanDemand(int period) {
  return onePeriod[period];
}

Amounts drawDemand(int period, RandomStream& random) {
  Amounts demand;
  random.fillWithNormals(demand);
  for (int i = 0; i < commodities; ++i) {
    const double drawn = onePeriod[period][i] + deviations[i] * demand[i];
    demand[i] = (drawn + std::abs(drawn)) / 2;  // Its positive part, with no branch to mispredict.
  }
  return demand;
}

Order reorderRule(const Warehouse& warehouse) {
  Amounts lacking;
  std::ranges::transform(oneMonth[warehouse.period], warehouse.stocks, lacking.begin(),
                         std::minus());
  const auto i = static_cast<int>(std::ranges::max_element(lacking) - lacking.begin());
  if (lacking[i] <= 0) {
    return {};
  }
  const double wanted = std::ceil((threeMonths[warehouse.period][i] - warehouse.stocks[i]) / lot);
  const double room = std::floor((capacity - sumOf(warehouse.stocks)) / lot);
  return {i, static_cast<int>(std::max(0.0, std::min(wanted, room)))};
}

}  // namespace pfqi::inventory
