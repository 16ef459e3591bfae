#pragma once

#include <array>
#include <span>

#include "core/simulator/simulator.hpp"

/// The inventory task of Mann and Mannor (2014): eight commodities with seasonal demand share one
/// warehouse. The state is the half month, then the stocks.
namespace pfqi::inventory {

inline constexpr int commodities = 8;
inline constexpr int periods = 24;
inline constexpr double capacity = 500;
inline constexpr double lot = 25;
inline constexpr int mostLots = 20;
inline constexpr int actionCount = 1 + commodities * mostLots;

using Amounts = std::array<double, commodities>;

inline constexpr Amounts unitCosts{1, 3, 1, 2, 0.5, 1, 1, 1};

inline double orderCost(int commodity, double quantity) {
  return 8 + unitCosts[commodity] * quantity;
}

inline double shortageCost(double unmet) {
  return (unmet > 0 ? 2 : 0) + 10 * unmet;
}

inline double sumOf(const Amounts& amounts) {
  return ((amounts[0] + amounts[2]) + (amounts[4] + amounts[6])) +
         ((amounts[1] + amounts[3]) + (amounts[5] + amounts[7]));
}

/// Action 0 orders nothing, and the others go through each commodity's lots.
struct Order {
  int commodity = 0;
  int lots = 0;

  static Order of(Action action) {
    return action == 0 ? Order() : Order{(action - 1) / mostLots, (action - 1) % mostLots + 1};
  }
  [[nodiscard]] Action action() const { return lots == 0 ? 0 : commodity * mostLots + lots; }
};

struct Warehouse {
  int period = 0;
  Amounts stocks{};

  /// Takes any numbers for the nearest period, and for stocks of no less than 0.
  static Warehouse of(StateView state);
  void write(std::span<double> state) const;

  /// Meets what it can of the demand, which is otherwise lost, and returns what it could not.
  Amounts sell(const Amounts& demand);
  /// Sells, takes in as much of the order as fits, moves on a period, and returns the reward.
  double advance(const Amounts& demand, Order order);
};

Amounts meanDemand(int period);
Amounts drawDemand(int period, RandomStream& random);

/// Orders the commodity that is shortest for the next month, enough of it for three.
Order reorderRule(const Warehouse& warehouse);

/// One step of an episode, for its picture.
struct Trade {
  int period = 0;
  Amounts demand{};
  Amounts unmet{};
  Order order;
};

Scene draw(const Warehouse& warehouse, std::span<const Trade> past);

}  // namespace pfqi::inventory
