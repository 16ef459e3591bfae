#include "core/forest/query_plan.hpp"

#include <algorithm>
#include <iterator>

#include "core/forest/forest_q.hpp"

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

  Slot addTrainingRow(std::uint32_t index) {
    const Transition& transition = batch_.transitions[index];
    ForestPlan& forest = forests_[map_.forestOf(transition.action)];
    addRow(transition.state, transition.action, forest.columns);
    forest.transitions.push_back(index);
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
    ForestPlan& forest = forests_[map_.forestOf(action)];
    addRow(transition.next, action, forest.extraColumns);
    std::ranges::transform(row_, std::back_inserter(forest.extraRows), toKey);
    return remember(transition.next, action, forest);
  }

 private:
  struct Known {
    Action action = -1;
    Slot position = 0;
  };

  // With many actions some share an entry, and a pair that was displaced is just listed again.
  Known& entry(StateIndex state, Action action) { return known_[state * ways_ + action % ways_]; }

  void addRow(StateIndex state, Action action, FeatureColumns& columns) {
    map_.write(batch_.state(state), action, row_);
    for (std::size_t feature = 0; feature < row_.size(); ++feature) {
      columns[feature].push_back(row_[feature]);
    }
  }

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

}  // namespace

QueryPlan::QueryPlan(const Batch& batch, const FeatureMap& map, const RunControl& control)
    : forests(map.forests(), ForestPlan(map.features())) {
  PairLister lister(batch, map, forests);
  for (std::uint32_t index = 0; index < batch.transitions.size(); ++index) {
    control.poll();
    taken.push_back(lister.addTrainingRow(index));
  }
  for (const Transition& transition : batch.transitions) {
    control.poll();
    held.push_back(lister.findSuccessor(transition, transition.action));
  }
  for (ForestPlan& forest : forests) {
    forest.heldEnd = forest.bestEnd;
  }

  std::vector<Action> tabled;
  for (Action action = 0; batch.actions.size() <= fewActions && action < batch.actions.size();
       ++action) {
    if (!forests[map.forestOf(action)].transitions.empty()) {
      tabled.push_back(action);
    }
  }
  best.reserve(batch.transitions.size() * tabled.size());
  for (const Transition& transition : batch.transitions) {
    control.poll();
    for (const Action action : tabled) {
      best.push_back(lister.findSuccessor(transition, action));
    }
  }

  // Now that the forests' sizes are known, positions within them become slots.
  for (ForestPlan& forest : forests) {
    forest.firstSlot = static_cast<Slot>(slots);
    slots += forest.bestEnd;
  }
  const auto firstSlot = [&](Action action) { return forests[map.forestOf(action)].firstSlot; };
  for (std::size_t index = 0; index < batch.transitions.size(); ++index) {
    taken[index] += firstSlot(batch.transitions[index].action);
    held[index] += firstSlot(batch.transitions[index].action);
    for (std::size_t column = 0; column < tabled.size(); ++column) {
      best[index * tabled.size() + column] += firstSlot(tabled[column]);
    }
  }
}

}  // namespace pfqi
