#include "core/experiment/arms.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

constexpr int largestNamedHue = 8;

/// 1, 2, 4 .. 256 have the hues 0 .. 8, and other arms take those that are left.
void giveHues(std::vector<Arm>& arms) {
  std::set<int> taken;
  for (Arm& arm : arms) {
    const auto k = static_cast<unsigned>(arm.k().value_or(0));
    const bool named = std::has_single_bit(k) && std::countr_zero(k) <= largestNamedHue;
    arm.hue = named ? std::countr_zero(k) : -1;
    taken.insert(arm.hue);
  }
  int free = 0;
  for (Arm& arm : arms) {
    while (arm.hue < 0) {
      arm.hue = taken.insert(free).second ? free : -1;
      ++free;
    }
  }
}

std::vector<Arm> armsOfOneVariant(const Experiment& experiment) {
  const bool ofvi = experiment.algorithm == Algorithm::Ofvi;
  const int iterations = experiment.learning.iterations;
  std::vector<Arm> arms;
  for (const int k : experiment.persistences) {
    Arm& arm = arms.emplace_back();
    arm.shortName = !ofvi    ? fmt::format("k = {}", k)
                    : k == 1 ? "Primitives"
                             : fmt::format("Hold k = {}", k);
    arm.persistence = k;
    arm.finalIteration = ofvi ? iterations : (iterations + k - 1) / k * k;
    arm.method = ofvi ? Method::Ofvi : Method::Pfqi;
    arm.episodes = experiment.collection.episodes;
  }
  for (const std::string& set : readOptionSets(ofvi ? experiment.ofvi.optionSets : "none")) {
    arms.push_back({.shortName = static_cast<char>(set.front() - 'a' + 'A') + set.substr(1),
                    .finalIteration = iterations,
                    .method = Method::Ofvi,
                    .optionSet = set});
  }
  giveHues(arms);
  return arms;
}

}  // namespace

std::vector<std::string> variantsOf(const Experiment& experiment) {
  if (experiment.collection.study == Study::Exploration) {
    return {"PFQI", "persistent FQI"};
  }
  if (experiment.collection.study == Study::None) {
    return {""};
  }
  std::vector<std::string> names(experiment.collection.batchSizes.size());
  std::ranges::transform(experiment.collection.batchSizes, names.begin(),
                         [](int episodes) { return counted(episodes, "episode"); });
  return names;
}

int mainVariant(const Experiment& experiment) {
  return experiment.collection.study == Study::BatchSize
             ? static_cast<int>(experiment.collection.batchSizes.size()) - 1
             : 0;
}

std::vector<Arm> armsOf(const Experiment& experiment) {
  const std::vector<std::string> variants = variantsOf(experiment);
  std::vector<Arm> arms;
  for (int variant = 0; variant < std::ssize(variants); ++variant) {
    for (Arm& arm : armsOfOneVariant(experiment)) {
      arm.variant = variant;
      arm.name = variants[variant].empty()
                     ? arm.shortName
                     : fmt::format("{}, {}", arm.shortName, variants[variant]);
      if (experiment.collection.study == Study::BatchSize) {
        arm.episodes = experiment.collection.batchSizes[variant];
      } else if (variant == 1) {
        arm.method = Method::PersistentFqi;
      }
      arms.push_back(std::move(arm));
    }
  }
  return arms;
}

int findArm(std::span<const Arm> arms, const Arm& arm) {
  return static_cast<int>(std::ranges::find(arms, arm.key(), &Arm::key) - arms.begin());
}

std::vector<std::string> readOptionSets(std::string_view text) {
  const std::string lower = lowerCase(text);
  std::vector<std::string> names;
  for (const std::string_view name : words(lower, ", ")) {
    if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string_view::npos ||
        std::ranges::count(names, name) > 0) {
      throw InputError("Must be different names, separated by commas, or none.");
    }
    names.emplace_back(name);
  }
  std::erase(names, "none");
  return names;
}

bool includes(const Experiment& whole, const Experiment& part) {
  Experiment narrowed = whole;
  narrowed.runs = part.runs;
  narrowed.evaluation.judge = part.evaluation.judge;
  narrowed.evaluation.judgeEpisodes = part.evaluation.judgeEpisodes;
  narrowed.persistences = part.persistences;
  return narrowed == part && whole.runs >= part.runs &&
         std::ranges::includes(whole.persistences, part.persistences);
}

}  // namespace pfqi
