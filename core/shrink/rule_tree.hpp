#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/base/range.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// One small decision tree. It compares floats, as the device that it is exported to does. As a Q,
/// it gives its teacher's mean values over the states that fell in a leaf.
class RuleTree final : public QFunction {
 public:
  struct Node {
    int variable = -1;  ///< Of the state. A leaf has none.
    float threshold = 0;
    int below = 0;  ///< The node for a state whose variable is less than the threshold.
    int otherwise = 0;
    std::vector<double> values;  ///< A leaf's, for each action.

    [[nodiscard]] bool isLeaf() const { return variable < 0; }
    [[nodiscard]] Action action() const { return greedyAction(values); }
  };

  /// The root comes first, and each node before those below it.
  explicit RuleTree(std::vector<Node> nodes) : nodes_(std::move(nodes)) {}

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] int leaves() const { return (static_cast<int>(nodes_.size()) + 1) / 2; }

  [[nodiscard]] bool reads(std::size_t variable) const {
    return std::ranges::count(nodes_, static_cast<int>(variable), &Node::variable) > 0;
  }

  /// For each variable that is tested on the way to a node, the values that lead there.
  using Box = std::map<int, Range>;
  [[nodiscard]] std::vector<Box> boxes() const {
    std::vector<Box> all(nodes_.size());
    for (std::size_t position = 0; position < nodes_.size(); ++position) {
      if (const Node& node = nodes_[position]; !node.isLeaf()) {
        Box box = all[position];
        box.try_emplace(node.variable, Range{-INFINITY, INFINITY});
        all[node.below] = all[node.otherwise] = box;
        all[node.below][node.variable].high = all[node.otherwise][node.variable].low =
            node.threshold;
      }
    }
    return all;
  }

  /// A position among the nodes.
  [[nodiscard]] int leafOf(StateView state) const {
    int position = 0;
    while (!nodes_[position].isLeaf()) {
      const Node& split = nodes_[position];
      position = static_cast<float>(state[split.variable]) < split.threshold ? split.below
                                                                             : split.otherwise;
    }
    return position;
  }

  [[nodiscard]] std::vector<double> values(StateView state) const override {
    return nodes_[leafOf(state)].values;
  }

 private:
  std::vector<Node> nodes_;
};

}  // namespace pfqi
