#pragma once

#include <algorithm>

namespace pfqi {

struct ForestSettings {
  int trees = 30;
  int minSplit = 5;
  int minLeaf = 2;
  int regrowEvery = 32;  ///< R
  int draftPercent = 33;

  /// The trees of every fit but the last few. The exact algorithm has no
  /// draft, and a handful of trees would make too rough a one.
  [[nodiscard]] int draftTrees() const {
    constexpr int fewest = 4;
    return regrowEvery == 1 ? trees
                            : std::min(trees, std::max(fewest, (trees * draftPercent + 50) / 100));
  }
  [[nodiscard]] double draftShare() const { return static_cast<double>(draftTrees()) / trees; }

  bool operator==(const ForestSettings&) const = default;
};

}  // namespace pfqi
