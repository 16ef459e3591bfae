#include "core/shrink/fit_rule_trees.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include <Eigen/Core>

#include "core/base/parallel.hpp"
#include "core/base/range.hpp"

namespace pfqi {
namespace {

constexpr std::size_t mostThresholds = 63;
/// Some PLCs' compilers take no deeper nesting.
constexpr int deepest = 16;
constexpr std::size_t fewestInLeaf = 8;

/// The values at which one variable may be split, and the interval between them of each lesson.
struct Binned {
  std::vector<float> thresholds;
  std::vector<std::uint8_t> bins;
};

Binned binsOf(const StateList& states, std::size_t variable) {
  std::vector<float> column(states.size());
  for (std::size_t row = 0; row < column.size(); ++row) {
    column[row] = static_cast<float>(states[row][variable]);
  }
  std::vector<float> sorted = column;
  std::ranges::sort(sorted);
  Binned binned;
  const auto quantile = [&](std::size_t part) {
    return sorted[(sorted.size() - 1) * part / mostThresholds];
  };
  for (std::size_t part = 0; part < mostThresholds; ++part) {
    if (const Range gap{quantile(part), quantile(part + 1)}; gap.span() > 0) {
      // People read these. The margin keeps a threshold clear of values that recur.
      const auto round = static_cast<float>(roundestIn(gap.widened(-0.05)));
      binned.thresholds.push_back(round > gap.low ? round : static_cast<float>(gap.high));
    }
  }
  for (const float value : column) {
    binned.bins.push_back(static_cast<std::uint8_t>(
        std::ranges::upper_bound(binned.thresholds, value) - binned.thresholds.begin()));
  }
  return binned;
}

/// A classification tree on the teacher's actions, in which a state weighs as much as a mistake
/// there could cost (VIPER: Bastani, Pu and Solar-Lezama, 2018), and its best prunings.
class LargeTree {
 public:
  LargeTree(const Lessons& lessons, int mostLeaves, std::span<const std::size_t> unread,
            const RunControl& control)
      : lessons_(lessons),
        mostLeaves_(mostLeaves),
        control_(control),
        variables_(lessons.states.stateSize) {
    parallelFor(variables_.size(), [&](std::size_t variable) {
      variables_[variable] = binsOf(lessons.states, variable);
    });
    for (const std::size_t variable : unread) {
      variables_[variable] = {.bins = std::vector<std::uint8_t>(lessons.values.size())};
    }
    for (const std::vector<double>& values : lessons.values) {
      const Action best = greedyAction(values);
      double gap = 0;
      for (const double value : values) {
        gap = std::isfinite(value) ? std::max(gap, values[best] - value) : gap;
      }
      labels_.push_back({best, gap});
    }
    std::vector<std::size_t> rows(labels_.size());
    std::iota(rows.begin(), rows.end(), 0);
    root_ = grow(rows, 0);
  }

  [[nodiscard]] RuleTree prunedTo(int leaves) const {
    const auto losses =
        std::span(root_->losses).first(std::min<std::size_t>(leaves, root_->losses.size()));
    std::vector<RuleTree::Node> nodes;
    copy(*root_, std::ranges::min_element(losses) - losses.begin(), nodes);
    return RuleTree(std::move(nodes));
  }

 private:
  struct Label {
    Action action = 0;
    double weight = 0;
  };

  struct Split {
    int variable = -1;
    std::size_t bin = 0;  ///< The last of those below it.
    double purity = 0;
  };

  struct Branch {
    Split split;
    std::unique_ptr<Branch> below;
    std::unique_ptr<Branch> otherwise;
    std::size_t rows = 0;
    std::vector<double> sums;  ///< Of each action's Q.
    double bestSum = 0;        ///< Of each row's greatest Q.
    /// By the number of splits that are kept: the least Q lost, and how many of them are below.
    std::vector<double> losses;
    std::vector<std::size_t> splitsBelow;
  };

  /// Gini's: the sum over both sides of (sum of squared class weights) / (the side's weight).
  [[nodiscard]] Split bestSplit(std::span<const std::size_t> rows) const {
    // Only the actions that occur here, as there may be hundreds of others.
    std::vector<int> classOf(lessons_.values.front().size(), -1);
    int classes = 0;
    for (const std::size_t row : rows) {
      int& own = classOf[labels_[row].action];
      own = own < 0 ? classes++ : own;
    }
    const auto purityOf = [](const auto& weights) {
      return weights.sum() > 0 ? weights.square().sum() / weights.sum() : 0.0;
    };
    Split best;
    for (int variable = 0; classes > 1 && variable < std::ssize(variables_); ++variable) {
      const auto& [thresholds, bins] = variables_[variable];
      Eigen::ArrayXXd weights = Eigen::ArrayXXd::Zero(classes, std::ssize(thresholds) + 1);
      std::vector<std::size_t> counts(weights.cols());
      for (const std::size_t row : rows) {
        weights(classOf[labels_[row].action], bins[row]) += labels_[row].weight;
        ++counts[bins[row]];
      }
      const Eigen::ArrayXd all = weights.rowwise().sum();
      Eigen::ArrayXd below = Eigen::ArrayXd::Zero(classes);
      for (std::size_t bin = 0, countBelow = 0; bin < thresholds.size(); ++bin) {
        below += weights.col(static_cast<Eigen::Index>(bin));
        countBelow += counts[bin];
        if (counts[bin] == 0 || std::min(countBelow, rows.size() - countBelow) < fewestInLeaf) {
          continue;
        }
        if (const double purity = purityOf(below) + purityOf((all - below).max(0));
            purity > best.purity) {
          best = {variable, bin, purity};
        }
      }
    }
    return best;
  }

  [[nodiscard]] std::unique_ptr<Branch> grow(std::span<std::size_t> rows, int depth) const {
    control_.poll();
    auto branch = std::make_unique<Branch>(
        Branch{.split = depth < deepest ? bestSplit(rows) : Split(), .rows = rows.size()});
    branch->sums.resize(lessons_.values.front().size());
    const auto include = [&](const std::vector<double>& sums, double bestSum) {
      std::ranges::transform(branch->sums, sums, branch->sums.begin(), std::plus());
      branch->bestSum += bestSum;
    };
    if (const Split& split = branch->split; split.variable < 0) {
      for (const std::size_t row : rows) {
        include(lessons_.values[row], lessons_.values[row][labels_[row].action]);
      }
    } else {
      const auto isBelow = [&](std::size_t row) {
        return variables_[split.variable].bins[row] <= split.bin;
      };
      const std::size_t above =
          rows.end() - std::stable_partition(rows.begin(), rows.end(), isBelow);
      parallelFor(2, [&](std::size_t side) {
        (side == 0 ? branch->below : branch->otherwise) =
            grow(side == 0 ? rows.first(rows.size() - above) : rows.last(above), depth + 1);
      });
      include(branch->below->sums, branch->below->bestSum);
      include(branch->otherwise->sums, branch->otherwise->bestSum);
    }
    findPrunings(*branch);
    return branch;
  }

  void findPrunings(Branch& branch) const {
    branch.losses = {branch.bestSum - std::ranges::max(branch.sums)};
    if (!branch.below) {
      return;
    }
    const std::vector<double>& below = branch.below->losses;
    const std::vector<double>& otherwise = branch.otherwise->losses;
    const std::size_t count = std::min<std::size_t>(below.size() + otherwise.size(), mostLeaves_);
    branch.losses.resize(count, INFINITY);
    branch.splitsBelow.resize(count);
    // So that rounding alone never keeps a split.
    const double toll = 1e-12 * std::abs(branch.bestSum);
    for (std::size_t first = 0; first < below.size(); ++first) {
      for (std::size_t second = 0; second < otherwise.size() && first + second + 1 < count;
           ++second) {
        const std::size_t splits = first + second + 1;
        if (const double loss = below[first] + otherwise[second] + toll;
            loss < branch.losses[splits]) {
          branch.losses[splits] = loss;
          branch.splitsBelow[splits] = first;
        }
      }
    }
  }

  /// Returns its position among the nodes.
  int copy(const Branch& branch, std::size_t splits, std::vector<RuleTree::Node>& nodes) const {
    const auto position = static_cast<int>(nodes.size());
    nodes.emplace_back();
    if (splits == 0) {
      for (const double sum : branch.sums) {
        nodes.back().values.push_back(sum / static_cast<double>(branch.rows));
      }
      return position;
    }
    const int below = copy(*branch.below, branch.splitsBelow[splits], nodes);
    const int otherwise = copy(*branch.otherwise, splits - 1 - branch.splitsBelow[splits], nodes);
    const Split& split = branch.split;
    nodes[position] = {split.variable, variables_[split.variable].thresholds[split.bin], below,
                       otherwise};
    return position;
  }

  const Lessons& lessons_;
  int mostLeaves_;
  const RunControl& control_;
  std::vector<Binned> variables_;
  std::vector<Label> labels_;
  std::unique_ptr<Branch> root_;
};

}  // namespace

std::vector<std::shared_ptr<const RuleTree>> fitRuleTrees(const Lessons& lessons,
                                                          std::span<const int> sizes,
                                                          std::span<const std::size_t> unread,
                                                          const RunControl& control) {
  const LargeTree large(lessons, std::ranges::max(sizes), unread, control);
  std::vector<std::shared_ptr<const RuleTree>> trees;
  for (const int size : sizes) {
    trees.push_back(std::make_shared<const RuleTree>(large.prunedTo(size)));
  }
  return trees;
}

}  // namespace pfqi
