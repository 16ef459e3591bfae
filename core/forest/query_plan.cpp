#include "core/forest/query_plan.hpp"

#include <algorithm>

#include "core/forest/forest_q.hpp"
#include "core/forest/spatial_order.hpp"

namespace pfqi {
namespace {

/// Gives each pair a position in its forest, the first time that it is asked for.
class PairLister {
 public:
  PairLister(const Batch& batch, const FeatureMap& map, std::vector<ForestPlan>& forests)
      : batch_(batch),
        map_(map),
        forests_(forests),
        ways_(std::min(batch.actions.size(), fewActions)),
        known_(std::size_t{batch.stateCount()} * ways_),
        row_(map.features()) {}

  Slot addTrainingRow(const Transition& transition) {
    ForestPlan& forest = forests_[map_.outputOf(transition.action)];
    map_.write(batch_.state(transition.state), transition.action, row_);
    for (std::size_t feature = 0; feature < row_.size(); ++feature) {
      forest.columns[feature].push_back(row_[feature]);
    }
    return remember(transition.state, transition.action, forest);
  }

  /// Any position will do after a terminal state, since the answer is not used.
  Slot findSuccessor(const Transition& transition, Action action) {
    if (transition.terminal) {
      return 0;
    }
    if (const Known& known = entry(transition.next, action); known.action == action) {
      return known.position;
    }
    ForestPlan& forest = forests_[map_.outputOf(action)];
    map_.write(batch_.state(transition.next), action, row_);
    forest.extras.add(row_);
    return remember(transition.next, action, forest);
  }

 private:
  struct Known {
    Action action = -1;
    Slot position = 0;
  };

  // With many actions some share an entry, and a pair that was displaced is just listed again.
  Known& entry(StateIndex state, Action action) { return known_[state * ways_ + action % ways_]; }

  Slot remember(StateIndex state, Action action, ForestPlan& forest) {
    const auto position = static_cast<Slot>(forest.bestEnd++);
    entry(state, action) = {action, position};
    return position;
  }

  const Batch& batch_;
  const FeatureMap& map_;
  std::vector<ForestPlan>& forests_;
  std::size_t ways_;
  std::vector<Known> known_;
  std::vector<float> row_;
};

std::vector<Action> actionsToTable(const FeatureMap& map, std::span<const ForestPlan> forests) {
  std::vector<Action> actions;
  if (map.actions().size() <= fewActions) {
    for (Action action = 0; action < map.actions().size(); ++action) {
      if (forests[map.outputOf(action)].trainingRows() > 0) {
        actions.push_back(action);
      }
    }
  }
  return actions;
}

/// A joint tree soon parts the actions, so a packet goes furthest together if it has only one. With
/// many, its states would lie too far apart.
std::vector<std::uint32_t> groupedByAction(const Batch& batch, std::vector<std::uint32_t> order) {
  if (batch.actions.size() <= fewActions) {
    std::ranges::stable_sort(order, {},
                             [&](std::uint32_t index) { return batch.transitions[index].action; });
  }
  return order;
}

QueryRows listSuccessors(const Batch& batch, const FeatureMap& map,
                         std::span<const std::uint32_t> order, const RunControl& control) {
  QueryRows successors(map.features());
  std::vector<float> row(map.features());
  for (const std::uint32_t index : order) {
    control.poll();
    map.write(batch.state(batch.transitions[index].next), 0, row);
    successors.add(row);
  }
  return successors;
}

}  // namespace

QueryPlan::QueryPlan(const Batch& batch, const FeatureMap& map, const RunControl& control)
    : forests(map.outputs(), ForestPlan(map.features())),
      order(spatialOrder(batch, {&Transition::next, 8}, control)),
      successors(map.features()) {
  PairLister lister(batch, map, forests);
  taken.resize(order.size());
  held.resize(order.size());
  for (const std::uint32_t index : spatialOrder(batch, {&Transition::state, 256}, control)) {
    control.poll();
    taken[index] = lister.addTrainingRow(batch.transitions[index]);
  }
  for (const std::uint32_t index : groupedByAction(batch, order)) {
    control.poll();
    held[index] = lister.findSuccessor(batch.transitions[index], batch.transitions[index].action);
  }
  for (ForestPlan& forest : forests) {
    forest.heldEnd = forest.bestEnd;
  }

  const std::vector<Action> tabled = actionsToTable(map, forests);
  best.resize(order.size() * tabled.size());
  for (std::size_t column = 0; column < tabled.size(); ++column) {
    for (const std::uint32_t index : order) {
      control.poll();
      best[index * tabled.size() + column] =
          lister.findSuccessor(batch.transitions[index], tabled[column]);
    }
  }

  if (tabled.empty() && !map.joint()) {
    successors = listSuccessors(batch, map, order, control);
  }

  // Now that the forests' sizes are known, positions within them become slots.
  for (ForestPlan& forest : forests) {
    forest.firstSlot = static_cast<Slot>(slots);
    slots += forest.bestEnd;
  }
  const auto firstSlot = [&](Action action) { return forests[map.outputOf(action)].firstSlot; };
  for (std::size_t index = 0; index < batch.transitions.size(); ++index) {
    taken[index] += firstSlot(batch.transitions[index].action);
    held[index] += firstSlot(batch.transitions[index].action);
    for (std::size_t column = 0; column < tabled.size(); ++column) {
      best[index * tabled.size() + column] += firstSlot(tabled[column]);
    }
  }
}

}  // namespace pfqi
