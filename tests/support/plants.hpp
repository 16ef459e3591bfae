#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/simulator/policy.hpp"
#include "core/simulator/simulator.hpp"
#include "core/simulator/spaces.hpp"
#include "tests/support/batches.hpp"

namespace pfqi::test {

using PlantState = std::vector<double>;

/// A true plant, of which the product sees only a log. Values past its state's names are hidden.
struct Plant {
  Spaces spaces;
  std::function<PlantState(RandomStream&)> start;
  std::function<StepOutcome(PlantState&, Action, RandomStream&)> step;

  [[nodiscard]] StateView seen(const PlantState& state) const {
    return {state.data(), spaces.stateNames.size()};
  }
};

inline double normal(RandomStream& random) {
  std::array<double, 4> deviates{};
  random.fillWithNormals(deviates);
  return deviates[0];
}

inline constexpr Action heat = 0;
inline constexpr Action rest = 1;

/// It should be at 20 degrees. The heat arrives so many steps late.
inline Plant room(int deadTime = 0) {
  return {{{"temperature"}, ActionSet::named({"heat", "rest"})},
          [deadTime](RandomStream& random) {
            PlantState state(1 + deadTime);
            state[0] = random.uniform(17, 23);
            return state;
          },
          [](PlantState& state, Action action, RandomStream& random) {
            state.push_back(action == heat ? 0.5 : 0);
            state[0] += state[1] + 0.025 * (10 - state[0]) + 0.04 * normal(random);
            state.erase(state.begin() + 1);
            return StepOutcome{-std::abs(state[0] - 20)};
          }};
}

/// It heats below `low`, rests above `high`, and in between goes on as it was.
inline Policy thermostat(double low = 18, double high = 22) {
  return {[=](const RandomStream&) {
    return [=, last = rest](StateView state) mutable {
      if (state[0] < low || state[0] > high) {
        last = state[0] < low ? heat : rest;
      }
      return last;
    };
  }};
}

/// A random one of two actions overrides it in this share of the steps.
inline Policy exploring(Policy policy, double share = 0.1) {
  return {[policy = std::move(policy), share](RandomStream chance) {
    return [choose = policy.begin(chance), chance, share](StateView state) mutable {
      const Action own = choose(state);
      return chance.uniform() < share ? chance.below(2) : own;
    };
  }};
}

/// Random actions, each kept for so many steps on average.
inline Policy wandering(int actions, double hold) {
  return {[=](RandomStream chance) {
    return [=, last = -1](StateView) mutable {
      return last = last < 0 || chance.uniform() * hold < 1 ? chance.below(actions) : last;
    };
  }};
}

struct Recording {
  std::size_t rows = 2000;
  int episodeLength = 100;
  int seed = 1;
};

inline Batch record(const Plant& plant, const Policy& policy, const Recording& recording = {}) {
  Batch batch = emptyBatch(plant.spaces.stateNames.size(), plant.spaces.actions);
  while (batch.transitions.size() < recording.rows) {
    RandomStream random({.seed = recording.seed, .index = batch.starts.size()});
    const ActionChooser choose =
        policy.begin(RandomStream({recording.seed, 0, 0, Purpose::Chance, batch.starts.size()}));
    PlantState state = plant.start(random);
    batch.starts.push_back(batch.addState(plant.seen(state)));
    StepOutcome outcome;
    for (int step = 0; step < recording.episodeLength && !outcome.terminal &&
                       batch.transitions.size() < recording.rows;
         ++step) {
      const Action action = choose(plant.seen(state));
      outcome = plant.step(state, action, random);
      const StateIndex next = batch.addState(plant.seen(state));
      batch.transitions.push_back({next - 1, action, outcome.reward, next, outcome.terminal});
    }
  }
  return batch;
}

/// The mean over 200 episodes that no log has seen.
inline double trueReturn(const Plant& plant, const Policy& policy, double gamma, int steps) {
  const Batch played = record(plant, policy, {200 * static_cast<std::size_t>(steps), steps, 1000});
  double sum = 0;
  for (const auto episode : played.episodes()) {
    for (double weight = 1; const Transition& step : episode) {
      sum += std::exchange(weight, weight * gamma) * step.reward;
    }
  }
  return sum / static_cast<double>(played.starts.size());
}

/// The rows in a random order, as one episode.
inline Batch shuffled(Batch batch) {
  RandomStream random({.seed = 1});
  for (auto left = static_cast<int>(batch.transitions.size()); left > 1; --left) {
    std::swap(batch.transitions[left - 1], batch.transitions[random.below(left)]);
  }
  batch.starts = {batch.transitions.front().state};
  return batch;
}

/// With next states. `labels` replaces the actions' own.
inline std::string csvOf(const Batch& batch, std::vector<std::string> labels = {}) {
  labels = labels.empty() ? batch.actions.fullLabels() : labels;
  std::string text = "episode,action,reward,terminated";
  for (const char* prefix : {"s", "next_s"}) {
    for (std::size_t value = 0; value < batch.stateSize; ++value) {
      text += fmt::format(",{}{}", prefix, value);
    }
  }
  for (int number = 0; const auto episode : batch.episodes()) {
    for (const Transition& step : episode) {
      text += fmt::format("\n{},{},{},{:d},{},{}", number, labels[step.action], step.reward,
                          step.terminal, fmt::join(batch.state(step.state), ","),
                          fmt::join(batch.state(step.next), ","));
    }
    ++number;
  }
  return text + '\n';
}

}  // namespace pfqi::test
