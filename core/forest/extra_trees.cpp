#include "core/forest/extra_trees.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <Eigen/Core>
#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include "core/base/input_error.hpp"
#include "core/base/memory.hpp"
#include "core/base/parallel.hpp"
#include "core/forest/forest_q.hpp"
#include "core/forest/grower.hpp"
#include "core/forest/placed_tree.hpp"
#include "core/forest/query_plan.hpp"
#include "core/regression/typical_value.hpp"

namespace pfqi {
namespace {

constexpr std::size_t rowsPerBlock = 4096;

struct Setup {
  const Batch& batch;
  FeatureMap map;
  QueryPlan plan;
  ForestSettings settings;
  GrowthRules rules;
};

class ForestFitter final : public Fitter {
 public:
  ForestFitter(const Setup& setup, StreamKey stream, const RunControl& control)
      : setup_(setup), plan_(setup.plan), stream_(stream), control_(control) {}

  void fit(std::span<const double> targets, int iteration, FitEffort effort) override {
    treeCount_ = effort.draft ? setup_.settings.draftTrees() : setup_.settings.trees;
    normalize(targets);
    trees_.resize(plan_.forests.size() * treeCount_);
    if (effort.structure == Structure::Fresh) {
      placed_ = Query::Taken;
    }
    forEachTree([&](std::size_t index, const ForestPlan& forest) {
      PlacedTree& placed = trees_[index];
      Scratch& scratch = scratch_.local();
      const auto rowTargets = std::span(targets_).subspan(forest.firstSlot, forest.trainingRows());
      if (effort.structure == Structure::Fresh) {
        StreamKey stream = stream_;
        stream.index = static_cast<std::uint64_t>(iteration) << 32 | index;
        placed.tree.shape.reset();
        placed.leaves.reserve(forest.bestEnd);
        placed.leaves.resize(rowTargets.size());
        GrownTree grown = scratch.grower.grow(forest.columns, rowTargets, setup_.rules,
                                              RandomStream(stream), control_, placed.leaves);
        placed.tree.shape = std::make_shared<const TreeShape>(std::move(grown.shape));
        placed.leafWeights = std::move(grown.leafWeights);
      }
      placed.average(rowTargets, scratch.leafSums);
    });
  }

  void answer(Query query, std::span<double> answers) override {
    if (query == Query::Best && plan_.best.empty()) {
      setup_.map.joint() ? findBestBySweeping(answers) : findBestByWalking(answers);
      return;
    }
    place(query);
    sumTrees(query);
    const std::vector<Slot>& slots = query == Query::Taken  ? plan_.taken
                                     : query == Query::Held ? plan_.held
                                                            : plan_.best;
    const std::size_t choices = slots.size() / answers.size();
    parallelBlocks(answers.size(), rowsPerBlock, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) {
        float sum = sums_[slots[index * choices]];
        for (std::size_t choice = 1; choice < choices; ++choice) {
          sum = std::max(sum, sums_[slots[index * choices + choice]]);
        }
        answers[index] = scale_(sum);
      }
    });
  }

  [[nodiscard]] std::shared_ptr<const QFunction> function() const override {
    std::vector<Forest> forests(plan_.forests.size());
    for (std::size_t forest = 0; forest < forests.size(); ++forest) {
      for (const PlacedTree& placed : treesOf(forest)) {
        forests[forest].push_back(placed.tree);
      }
    }
    return std::make_shared<const ForestQ>(setup_.map, std::move(forests), scale_);
  }

  void rest() override {
    trees_ = std::vector<PlacedTree>();
    targets_ = std::vector<float>();
    sums_ = std::vector<float>();
    scratch_.clear();
  }

 private:
  struct Scratch {
    Grower grower;
    std::vector<double> leafSums;
  };

  template <class Body>
  void forEachTree(Body body) {
    parallelFor(trees_.size(), [&](std::size_t index) {
      control_.poll();
      if (const ForestPlan& forest = plan_.forests[index / treeCount_]; forest.trainingRows() > 0) {
        body(index, forest);
      }
    });
  }

  /// Trees see floats of size 1 at most, whatever the targets' own level and size.
  void normalize(std::span<const double> targets) {
    const double offset = typicalValue(targets.size(), [&](std::size_t i) { return targets[i]; });
    const Eigen::Map<const Eigen::ArrayXd> all(targets.data(), std::ssize(targets));
    const double size =
        std::max(std::numeric_limits<double>::min(), (all - offset).abs().maxCoeff());
    scale_ = {offset, size / static_cast<double>(treeCount_)};
    targets_.resize(plan_.slots);
    parallelBlocks(targets.size(), rowsPerBlock, [&](std::size_t begin, std::size_t end) {
      const double shrink = 1 / size;
      for (std::size_t index = begin; index < end; ++index) {
        targets_[plan_.taken[index]] = static_cast<float>((targets[index] - offset) * shrink);
      }
    });
  }

  void place(Query query) {
    if (query > placed_) {
      forEachTree([&](std::size_t index, const ForestPlan& forest) {
        trees_[index].place(forest, forest.end(query));
      });
      placed_ = query;
    }
  }

  [[nodiscard]] std::span<const PlacedTree> treesOf(std::size_t forest) const {
    const bool grown = plan_.forests[forest].trainingRows() > 0;
    return {&trees_[forest * treeCount_], grown ? treeCount_ : 0};
  }

  void sumTrees(Query query) {
    sums_.resize(plan_.slots);
    parallelFor(plan_.forests.size(), [&](std::size_t index) {
      const ForestPlan& forest = plan_.forests[index];
      // Each block reads the trees' leaf values anew, so a forest has only a few.
      const std::size_t pairs = forest.end(query);
      parallelBlocks(pairs, std::max(rowsPerBlock, pairs / 8), [&](auto begin, auto end) {
        const std::span sums(&sums_[forest.firstSlot + begin], end - begin);
        sumPlaced(treesOf(index), begin, sums, control_);
      });
    });
  }

  void findBestByWalking(std::span<double> answers) const {
    parallelBlocks(answers.size(), rowsPerBlock / 2, [&](std::size_t begin, std::size_t end) {
      std::vector best(end - begin, -std::numeric_limits<float>::infinity());
      std::vector<float> sums(best.size());
      for (std::size_t forest = 0; forest < plan_.forests.size(); ++forest) {
        if (!treesOf(forest).empty()) {
          sumWalked(treesOf(forest), plan_.successors, begin, sums, control_);
          std::ranges::transform(best, sums, best.begin(), std::ranges::max);
        }
      }
      for (std::size_t position = begin; position < end; ++position) {
        answers[plan_.order[position]] = scale_(best[position - begin]);
      }
    });
  }

  void findBestBySweeping(std::span<double> answers) const {
    const std::shared_ptr<const QFunction> q = function();
    parallelBlocks(answers.size(), 128, [&](std::size_t begin, std::size_t end) {
      for (const std::uint32_t index : std::span(plan_.order).subspan(begin, end - begin)) {
        control_.poll();
        const Transition& transition = setup_.batch.transitions[index];
        answers[index] = transition.terminal
                             ? 0
                             : std::ranges::max(q->values(setup_.batch.state(transition.next)));
      }
    });
  }

  const Setup& setup_;
  const QueryPlan& plan_;
  StreamKey stream_;
  const RunControl& control_;

  std::size_t treeCount_ = 0;      // In each forest.
  std::vector<PlacedTree> trees_;  // One forest after another.
  Query placed_ = Query::Taken;    // The longest query whose leaves the trees know.
  ValueScale scale_;
  std::vector<float> targets_;  // By slot.
  std::vector<float> sums_;     // By slot.
  tbb::enumerable_thread_specific<Scratch> scratch_;
};

std::size_t workingBytesOf(const Batch& batch, std::size_t pairs, const ForestSettings& settings) {
  // A leaf brings two nodes, a weight and a value, and a checkpoint's Q may hold on to as much.
  constexpr std::size_t bytesPerLeaf = 2 * (2 * sizeof(Node) + 2 * sizeof(float));
  return settings.trees * (batch.transitions.size() / (settings.minLeaf + 1) * bytesPerLeaf +
                           pairs * sizeof(LeafIndex));
}

class ExtraTrees final : public Regressor {
 public:
  explicit ExtraTrees(Setup setup) : setup_(std::move(setup)) {}

  [[nodiscard]] std::unique_ptr<Fitter> makeFitter(StreamKey stream,
                                                   const RunControl& control) const override {
    return std::make_unique<ForestFitter>(setup_, stream, control);
  }

  [[nodiscard]] std::size_t workingBytes() const override {
    return workingBytesOf(setup_.batch, setup_.plan.slots, setup_.settings);
  }

  [[nodiscard]] std::size_t functionBytes() const override {
    return workingBytesOf(setup_.batch, 0, setup_.settings) / 2;
  }

 private:
  Setup setup_;
};

}  // namespace

std::unique_ptr<Regressor> makeExtraTrees(const Batch& batch, Layout layout,
                                          const ForestSettings& settings,
                                          const RunControl& control) {
  FeatureMap map(batch, layout);
  const std::size_t pairs = batch.transitions.size() *
                            (batch.actions.size() <= fewActions ? batch.actions.size() + 1 : 2);
  requireMemory(pairs * map.features() * 2 * sizeof(float) + workingBytesOf(batch, pairs, settings),
                "Training with these settings");
  QueryPlan plan(batch, map, control);
  for (const ForestPlan& forest : plan.forests) {
    if (forest.trainingRows() / settings.minLeaf > maxLeaves) {
      throw InputError(fmt::format(
          "A tree has room for {} leaves, too few for this batch. Raise the minimum leaf.",
          maxLeaves));
    }
  }
  const GrowthRules rules{.minSplit = static_cast<std::uint32_t>(settings.minSplit),
                          .minLeaf = static_cast<std::uint32_t>(settings.minLeaf),
                          .splitEqualTargets = settings.regrowEvery > 1};
  return std::make_unique<ExtraTrees>(
      Setup{batch, std::move(map), std::move(plan), settings, rules});
}

}  // namespace pfqi
