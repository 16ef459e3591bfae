#pragma once

#include <functional>
#include <span>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "core/base/random.hpp"
#include "core/base/run_control.hpp"
#include "core/forest/tree.hpp"

namespace pfqi {

// Extra-trees on plain rows of at most maxFeatures finite features, for whatever is not a Q.

struct PlainGrowth {
  int trees = 10;
  std::uint32_t minLeaf = 1;
  StreamKey stream;  ///< Each tree adds its number to the index.
};

/// Predicts a number.
class MeanForest {
 public:
  MeanForest() = default;
  /// Requires a row.
  MeanForest(const FeatureColumns& features, std::span<const double> targets,
             const PlainGrowth& growth, const RunControl& control);
  /// Throws InputError or nlohmann::json::exception.
  MeanForest(const nlohmann::json& stored, std::size_t featureCount);

  [[nodiscard]] double predict(std::span<const float> row) const;
  [[nodiscard]] nlohmann::json encode() const;

 private:
  std::vector<Tree> trees_;
  double offset_ = 0;
  double scale_ = 0;
};

/// Remembers a sample of the items that were in each leaf, and so gives their distribution near a
/// row (Meinshausen, 2006).
class SampleForest {
 public:
  using Item = std::uint32_t;
  /// What a tree is grown on, which is from -1 to 1 and alike for items that are alike.
  using Likeness = std::function<float(int tree, Item item)>;

  SampleForest() = default;
  /// One item for each row. Requires a row.
  SampleForest(const FeatureColumns& features, std::span<const Item> items,
               const Likeness& likeness, const PlainGrowth& growth, const RunControl& control);
  /// Throws InputError or nlohmann::json::exception.
  SampleForest(const nlohmann::json& stored, std::size_t featureCount, std::size_t itemCount);

  [[nodiscard]] Item draw(std::span<const float> row, RandomStream& random) const;
  /// The chance of each item below `itemCount`.
  [[nodiscard]] std::vector<double> chances(std::span<const float> row,
                                            std::size_t itemCount) const;
  [[nodiscard]] nlohmann::json encode() const;

 private:
  using LeafSamples = std::vector<std::vector<Item>>;

  std::vector<Tree> trees_;  // A leaf's value is a position among its tree's samples.
  std::vector<LeafSamples> samples_;
};

}  // namespace pfqi
