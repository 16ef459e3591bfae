#include "core/forest/tree_codec.hpp"

#include <cmath>
#include <cstring>
#include <utility>

#include "core/regression/policy_codec.hpp"

namespace pfqi {

using Json = nlohmann::json;
using Bytes = std::vector<std::uint8_t>;

static_assert(std::endian::native == std::endian::little,
              "Floats are stored as they lie in memory");

// Nodes go in breadth-first order, so the children of the n-th split need no link: they are the
// n-th pair after the root.
Json encodeTree(const Tree& tree) {
  const TreeShape& nodes = *tree.shape;
  std::vector<NodeIndex> order{Node::root};
  order.reserve(nodes.size());
  Bytes isSplit((nodes.size() + 7) / 8);
  Bytes features;
  Bytes numbers(nodes.size() * sizeof(float));
  for (std::size_t position = 0; position < order.size(); ++position) {
    const NodeIndex index = order[position];
    const Node& node = nodes[index];
    float number = 0;
    if (node.isLeaf(index)) {
      number = tree.leafValues[node.leafIndex()];
    } else {
      number = fromKey(node.threshold());
      isSplit[position / 8] |= static_cast<std::uint8_t>(1U << position % 8);
      features.push_back(static_cast<std::uint8_t>(node.feature()));
      order.push_back(node.left());
      order.push_back(node.left() + 1);
    }
    std::memcpy(&numbers[position * sizeof number], &number, sizeof number);
  }
  return {{"splits", Json::binary(std::move(isSplit))},
          {"features", Json::binary(std::move(features))},
          {"numbers", Json::binary(std::move(numbers))}};
}

Tree decodeTree(const Json& json, std::size_t featureCount) {
  const Bytes& isSplit = json.at("splits").get_binary();
  const Bytes& features = json.at("features").get_binary();
  const Bytes& numbers = json.at("numbers").get_binary();
  const std::size_t count = 2 * features.size() + 1;
  requireOfPolicy(features.size() < maxLeaves && isSplit.size() == (count + 7) / 8 &&
                  numbers.size() == count * sizeof(float));

  Tree tree;
  TreeShape nodes(count);
  NodeIndex splits = 0;
  for (NodeIndex position = 0; position < count; ++position) {
    float number = 0;
    std::memcpy(&number, &numbers[position * sizeof number], sizeof number);
    requireOfPolicy(position <= 2 * splits && std::abs(number) <= featureLimit);
    if ((isSplit[position / 8] >> position % 8 & 1) != 0) {
      requireOfPolicy(splits < features.size() && features[splits] < featureCount);
      nodes[position] = Node::split(features[splits], toKey(number), 2 * splits + 1);
      ++splits;
    } else {
      nodes[position] = Node::leaf(static_cast<LeafIndex>(tree.leafValues.size()), position);
      tree.leafValues.push_back(number);
    }
  }
  tree.shape = std::make_shared<const TreeShape>(std::move(nodes));
  return tree;
}

}  // namespace pfqi
