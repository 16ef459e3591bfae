#pragma once

namespace pfqi {

struct ForestSettings {
  int trees = 30;
  int minSplit = 5;
  int minLeaf = 2;
  int regrowEvery = 32;  ///< R

  bool operator==(const ForestSettings&) const = default;
};

}  // namespace pfqi
