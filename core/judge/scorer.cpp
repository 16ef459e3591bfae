#include "core/judge/scorer.hpp"

#include <algorithm>
#include <iterator>

#include "core/base/parallel.hpp"

namespace pfqi {

Scorer::Scorer(const Judge& judge, std::map<int, Policy> policiesByArm, Scores earlier,
               Listener scored, const RunControl& control)
    : judge_(judge),
      policies_(std::move(policiesByArm)),
      scores_(std::move(earlier)),
      scored_(std::move(scored)),
      control_(control) {}

std::vector<std::vector<double>> Scorer::returnsOf(std::span<const Choice> choices,
                                                   const Starts& starts) {
  const auto keyOf = [&](Choice choice) { return ScoreKey{judge_.kind, starts.purpose, choice}; };
  for (const Choice choice : choices) {
    scores_.try_emplace(keyOf(choice));
  }
  std::vector<std::vector<double>> returns(choices.size());
  parallelFor(choices.size(), [&](std::size_t position) {
    const Choice choice = choices[position];
    std::vector<double>& known = scores_.at(keyOf(choice));
    if (const auto played = static_cast<int>(known.size()); played < starts.count) {
      const Starts rest{starts.purpose, starts.run, starts.first + played, starts.count - played};
      std::ranges::copy(judge_.play(policies_.at(choice.arm), choice.runAt, rest, control_),
                        std::back_inserter(known));
      scored_(keyOf(choice), known);
    }
    returns[position].assign(known.begin(), known.begin() + starts.count);
  });
  return returns;
}

std::vector<double> Scorer::returnsOf(const Baseline& baseline, const Starts& starts) const {
  return judge_.play(judge_.baselines.at(baseline), baseline.persistence, starts, control_);
}

}  // namespace pfqi
