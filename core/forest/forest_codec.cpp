// The stored form of a ForestQ, which docs/result-file.md describes.

#include <utility>

#include "core/forest/forest_q.hpp"
#include "core/forest/tree_codec.hpp"
#include "core/regression/policy_codec.hpp"

namespace pfqi {

using Json = nlohmann::json;

std::vector<std::uint8_t> ForestQ::encode() const {
  Json forests = Json::array();
  for (const Forest& forest : forests_) {
    Json& trees = forests.emplace_back(Json::array());
    for (const Tree& tree : forest) {
      trees.push_back(encodeTree(tree));
    }
  }
  return Json::to_cbor({{"regressor", "extra-trees"},
                        {"joint", map_.joint()},
                        {"origin", map_.origin()},
                        {"offset", scale_.offset},
                        {"scale", scale_.scale},
                        {"forests", std::move(forests)}});
}

std::shared_ptr<const ForestQ> decodeForestQ(std::span<const std::uint8_t> bytes,
                                             std::size_t stateSize, const ActionSet& actions) {
  return decodingPolicy(bytes, [&](const Json& json) {
    FeatureMap map(finiteNumbers(json.at("origin"), stateSize), actions,
                   json.at("joint").get<bool>() ? Layout::Joint : Layout::PerAction);
    requireOfPolicy(json.at("forests").size() == map.outputs());

    std::vector<Forest> forests;
    for (const Json& trees : json.at("forests")) {
      Forest& forest = forests.emplace_back();
      for (const Json& tree : trees) {
        forest.push_back(decodeTree(tree, map.features()));
      }
    }
    const ValueScale scale{json.at("offset").get<double>(), json.at("scale").get<double>()};
    return std::make_shared<const ForestQ>(std::move(map), std::move(forests), scale);
  });
}

}  // namespace pfqi
