#include "envs/inventory/shared_paths.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <boost/container/small_vector.hpp>

#include "envs/inventory/stock_value.hpp"

namespace pfqi::inventory {
namespace {

/// A value for each size of order. The loops over them are branch-free, and become vector code.
using ByLots = std::array<double, mostLots>;

constexpr ByLots quantities = [] {
  ByLots each;
  for (int lots = 1; lots <= mostLots; ++lots) {
    each[lots - 1] = lot * lots;
  }
  return each;
}();

/// One execution of every option from one state. Each member adds R + gamma^D V(y) to its options.
class Execution {
 public:
  Execution(const Lookahead& lookahead, const Warehouse& start, RandomStream& random)
      : lookahead_(lookahead), start_(start), random_(random) {}

  void restart() { demands_.clear(); }

  /// An order changes only its own commodity, so the others go as they would with no order.
  int addHolds(int steps, std::span<double> q) {
    std::array<ByLots, commodities> stocks;
    std::array<ByLots, commodities> earned{};
    Path idle{start_};
    for (int step = 0; step < steps; ++step) {
      const Amounts demand = demandAt(step);
      const double discount = idle.discount;
      const Amounts unmet = Warehouse(idle.warehouse).sell(demand);
      const double allUnmet = sumOf(unmet);
      idle.advance(demand, {}, lookahead_.gamma);
      const double total = sumOf(idle.warehouse.stocks);
      for (int i = 0; i < commodities; ++i) {
        if (step == 0) {
          stocks[i].fill(start_.stocks[i]);
        }
        const double room = capacity - (total - idle.warehouse.stocks[i]);
        for (int lane = 0; lane < mostLots; ++lane) {
          const double sold = std::min(stocks[i][lane], demand[i]);
          const double left = stocks[i][lane] - sold;
          stocks[i][lane] = std::max(left, std::min(left + quantities[lane], room));
          earned[i][lane] -= discount * (shortageCost(allUnmet - unmet[i] + (demand[i] - sold)) +
                                         orderCost(i, quantities[lane]));
        }
      }
    }

    const StockValue value(lookahead_.weights, idle.warehouse.period);
    const Amounts parts = value.ofStocks(idle.warehouse.stocks);
    const double total = sumOf(idle.warehouse.stocks);
    q[0] += worthOf(idle);
    for (int i = 0; i < commodities; ++i) {
      const double otherParts = sumOf(parts) - parts[i];
      const double otherStocks = total - idle.warehouse.stocks[i];
      for (int lane = 0; lane < mostLots; ++lane) {
        const double stock = stocks[i][lane];
        earned[i][lane] += idle.discount * (otherParts + value.ofStock(i, stock) +
                                            value.ofTotal(otherStocks + stock));
      }
      for (int lane = 0; lane < mostLots; ++lane) {
        q[1 + i * mostLots + lane] += earned[i][lane];
      }
    }
    return steps * actionCount;
  }

  int addWaits(std::span<double> q) {
    std::array<int, commodities> waiting = levelsBelow(start_.stocks);
    Path idle{start_};
    int steps = 0;
    while (waiting != std::array<int, commodities>{}) {
      idle.advance(demandAt(steps++), {}, lookahead_.gamma);
      const auto still = levelsBelow(steps < longestWait ? idle.warehouse.stocks : Amounts{});
      const double worth = worthOf(idle);
      for (int i = 0; i < commodities; ++i) {
        for (int level = still[i]; level < waiting[i]; ++level) {
          q[i * mostLots + level] += worth;
        }
      }
      waiting = still;
    }
    return steps;
  }

  int addRules(std::span<double> q) {
    Path path{start_};
    int steps = 0;
    for (std::size_t option = 0; option < ruleDurations.size(); ++option) {
      while (steps < ruleDurations[option]) {
        path.advance(demandAt(steps++), reorderRule(path.warehouse), lookahead_.gamma);
      }
      q[option] += worthOf(path);
    }
    return steps;
  }

  /// For each stock, how many of the levels 0, 25 .. 475 it is above.
  static std::array<int, commodities> levelsBelow(const Amounts& stocks) {
    std::array<int, commodities> counts;
    for (int i = 0; i < commodities; ++i) {
      const auto whole = static_cast<int>(stocks[i] / lot);
      counts[i] = whole + (stocks[i] > lot * whole ? 1 : 0);
    }
    return counts;
  }

 private:
  struct Path {
    Warehouse warehouse;
    double earned = 0;
    double discount = 1;

    void advance(const Amounts& demand, Order order, double gamma) {
      earned += discount * warehouse.advance(demand, order);
      discount *= gamma;
    }
  };

  [[nodiscard]] double worthOf(const Path& path) const {
    const StockValue value(lookahead_.weights, path.warehouse.period);
    return path.earned + path.discount * value.of(path.warehouse.stocks);
  }

  /// Steps are asked for in order.
  Amounts demandAt(int step) {
    if (step == std::ssize(demands_)) {
      demands_.push_back(drawDemand((start_.period + step) % periods, random_));
    }
    return demands_[step];
  }

  const Lookahead& lookahead_;
  const Warehouse& start_;
  RandomStream& random_;
  boost::container::small_vector<Amounts, longestWait> demands_;
};

}  // namespace

std::int64_t estimateOnSharedPaths(const Lookahead& lookahead, const Warehouse& start,
                                   RandomStream& random, std::span<double> q) {
  std::ranges::fill(q, 0);
  const std::span<double> beyondPrimitives = q.subspan(actionCount);
  const bool waits = lookahead.optionSet == "wait";
  const bool rules = lookahead.optionSet == "rule";
  Execution execution(lookahead, start, random);
  std::int64_t steps = 0;
  for (int count = 0; count < lookahead.executions; ++count) {
    execution.restart();
    steps += execution.addHolds(1, q);
    steps += lookahead.hold > 1 ? execution.addHolds(lookahead.hold, beyondPrimitives)
             : waits            ? execution.addWaits(beyondPrimitives)
             : rules            ? execution.addRules(beyondPrimitives)
                                : 0;
  }
  for (double& sum : q) {
    sum *= 1.0 / lookahead.executions;
  }
  for (int i = 0; waits && i < commodities; ++i) {
    std::ranges::fill(beyondPrimitives.subspan(i * mostLots, mostLots)
                          .subspan(Execution::levelsBelow(start.stocks)[i]),
                      -std::numeric_limits<double>::infinity());
  }
  return steps;
}

}  // namespace pfqi::inventory
