#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/experiment/experiment.hpp"

namespace pfqi {

enum class Method {
  Pfqi,
  PersistentFqi,  ///< Plain FQI, on a batch of the k-persistent task.
  Ofvi,
};

/// One of the alternatives that an experiment compares.
struct Arm {
  std::string name;       ///< "k = 4, 50 episodes"
  std::string shortName;  ///< Among the arms of its variant: "k = 4".
  int persistence = 1;
  int finalIteration = 0;  ///< J, which PFQI rounds up to a multiple of the persistence.
  int variant = 0;         ///< A position in variantsOf().
  int hue = 0;             ///< Names its colour. A power of two has the same in every experiment.

  Method method = Method::Pfqi;
  int episodes = 0;       ///< In its batch.
  std::string optionSet;  ///< If not empty, these options stand in place of a persistence.

  [[nodiscard]] std::optional<int> k() const {
    return optionSet.empty() ? std::optional(persistence) : std::nullopt;
  }
  /// The same in every experiment that includes this arm's.
  [[nodiscard]] std::tuple<int, int, std::string> key() const {
    return {variant, persistence, optionSet};
  }
};

/// A study tries every k in each of several variants, such as "50 episodes". Any other experiment
/// has one, with no name.
std::vector<std::string> variantsOf(const Experiment& experiment);
/// The one that the advice is for: the largest batch, or PFQI.
int mainVariant(const Experiment& experiment);
/// Variant by variant, each by ascending k, and then the option sets. Result files rely on the
/// order.
std::vector<Arm> armsOf(const Experiment& experiment);

/// The position of an arm among those of an experiment that includes its own.
int findArm(std::span<const Arm> arms, const Arm& arm);

/// The names in "wait,rule", or none in "none". Throws InputError.
std::vector<std::string> readOptionSets(std::string_view text);

/// Whether `whole` has every arm and run of `part`, with the same numbers. Their judges may differ.
bool includes(const Experiment& whole, const Experiment& part);

}  // namespace pfqi
