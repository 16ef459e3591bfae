#include "core/forest/plain_forest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/forest/descend.hpp"
#include "core/forest/grower.hpp"
#include "core/forest/tree_codec.hpp"
#include "core/regression/policy_codec.hpp"

namespace pfqi {
namespace {

using Json = nlohmann::json;
using Keys = std::array<FeatureKey, maxFeatures>;

void writeKeys(std::span<const float> row, Keys& keys) {
  std::ranges::transform(row, keys.begin(), [](float value) {
    return toKey(std::fmin(std::fmax(value, -featureLimit), featureLimit));
  });
}

float leafValueAt(const Tree& tree, const Keys& keys) {
  const TreeShape& nodes = *tree.shape;
  NodeIndex at = Node::root;
  while (!nodes[at].isLeaf(at)) {
    at = nodes[at].next(keys.data());
  }
  return tree.leafValues[nodes[at].leafIndex()];
}

GrownTree growTree(const FeatureColumns& features, std::span<const float> targets,
                   const PlainGrowth& growth, std::size_t tree, std::vector<LeafIndex>& leafOfRow,
                   const RunControl& control) {
  StreamKey stream = growth.stream;
  stream.index += tree;
  leafOfRow.resize(targets.size());
  return Grower().grow(features, targets, {2 * growth.minLeaf, growth.minLeaf},
                       RandomStream(stream), control, leafOfRow);
}

/// One stands for any number of the same, and an even spread for many.
void thin(std::vector<SampleForest::Item>& sample) {
  const bool pure = std::ranges::count(sample, sample.front()) == std::ssize(sample);
  const std::size_t kept = std::min<std::size_t>(sample.size(), pure ? 1 : 128);
  for (std::size_t index = 0; index < kept; ++index) {
    sample[index] = sample[index * sample.size() / kept];
  }
  sample.resize(kept);
}

}  // namespace

MeanForest::MeanForest(const FeatureColumns& features, std::span<const double> targets,
                       const PlainGrowth& growth, const RunControl& control)
    : trees_(growth.trees) {
  const auto [low, high] = std::ranges::minmax(targets);
  offset_ = std::midpoint(low, high);
  const double size = high / 2 - low / 2;
  scale_ = size / growth.trees;
  std::vector<float> scaled(targets.size());
  std::ranges::transform(targets, scaled.begin(), [&](double target) {
    return size > 0 ? static_cast<float>((target - offset_) / size) : 0;
  });
  parallelFor(trees_.size(), [&](std::size_t index) {
    std::vector<LeafIndex> leafOfRow;
    GrownTree grown = growTree(features, scaled, growth, index, leafOfRow, control);
    std::vector<double> sums(grown.leafWeights.size());
    for (std::size_t row = 0; row < scaled.size(); ++row) {
      sums[leafOfRow[row]] += scaled[row];
    }
    Tree& tree = trees_[index];
    tree.shape = std::make_shared<const TreeShape>(std::move(grown.shape));
    std::ranges::transform(
        sums, grown.leafWeights, std::back_inserter(tree.leafValues),
        [](double sum, float weight) { return static_cast<float>(sum * weight); });
  });
}

MeanForest::MeanForest(const Json& stored, std::size_t featureCount)
    : offset_(stored.at("offset")), scale_(stored.at("scale")) {
  for (const Json& tree : stored.at("trees")) {
    trees_.push_back(decodeTree(tree, featureCount));
  }
}

double MeanForest::predict(std::span<const float> row) const {
  Keys keys;
  writeKeys(row, keys);
  const std::span values = findLeafValues(std::array{ForestQuery{trees_, keys.data()}});
  return offset_ + scale_ * std::accumulate(values.begin(), values.end(), 0.0);
}

Json MeanForest::encode() const {
  Json trees = Json::array();
  std::ranges::transform(trees_, std::back_inserter(trees), encodeTree);
  return {{"offset", offset_}, {"scale", scale_}, {"trees", std::move(trees)}};
}

SampleForest::SampleForest(const FeatureColumns& features, std::span<const Item> items,
                           const Likeness& likeness, const PlainGrowth& growth,
                           const RunControl& control)
    : trees_(growth.trees), samples_(growth.trees) {
  parallelFor(trees_.size(), [&](std::size_t index) {
    std::vector<float> targets(items.size());
    std::ranges::transform(items, targets.begin(),
                           [&](Item item) { return likeness(static_cast<int>(index), item); });
    std::vector<LeafIndex> leafOfRow;
    GrownTree grown = growTree(features, targets, growth, index, leafOfRow, control);
    Tree& tree = trees_[index];
    LeafSamples& samples = samples_[index];
    tree.shape = std::make_shared<const TreeShape>(std::move(grown.shape));
    tree.leafValues.resize(grown.leafWeights.size());
    std::iota(tree.leafValues.begin(), tree.leafValues.end(), 0.0F);
    samples.resize(tree.leafValues.size());
    for (std::size_t row = 0; row < items.size(); ++row) {
      samples[leafOfRow[row]].push_back(items[row]);
    }
    std::ranges::for_each(samples, thin);
  });
}

SampleForest::SampleForest(const Json& stored, std::size_t featureCount, std::size_t itemCount) {
  for (const Json& each : stored) {
    const Tree& tree = trees_.emplace_back(decodeTree(each.at("tree"), featureCount));
    const LeafSamples& samples = each.at("samples").get_to(samples_.emplace_back());
    for (const float position : tree.leafValues) {
      requireOfPolicy(position >= 0 && position < static_cast<float>(samples.size()));
    }
    for (const std::vector<Item>& sample : samples) {
      requireOfPolicy(!sample.empty() && std::ranges::max(sample) < itemCount);
    }
  }
  requireOfPolicy(!trees_.empty());
}

SampleForest::Item SampleForest::draw(std::span<const float> row, RandomStream& random) const {
  Keys keys;
  writeKeys(row, keys);
  const int tree = random.below(static_cast<int>(trees_.size()));
  const std::vector<Item>& sample =
      samples_[tree][static_cast<std::size_t>(leafValueAt(trees_[tree], keys))];
  return sample[random.below(static_cast<int>(sample.size()))];
}

std::vector<double> SampleForest::chances(std::span<const float> row, std::size_t itemCount) const {
  Keys keys;
  writeKeys(row, keys);
  std::vector<double> shares(itemCount);
  const std::span positions = findLeafValues(std::array{ForestQuery{trees_, keys.data()}});
  for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
    const std::vector<Item>& sample = samples_[tree][static_cast<std::size_t>(positions[tree])];
    const double share = 1 / static_cast<double>(sample.size() * trees_.size());
    for (const Item item : sample) {
      shares[item] += share;
    }
  }
  return shares;
}

Json SampleForest::encode() const {
  Json stored = Json::array();
  for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
    stored.push_back({{"tree", encodeTree(trees_[tree])}, {"samples", samples_[tree]}});
  }
  return stored;
}

}  // namespace pfqi
