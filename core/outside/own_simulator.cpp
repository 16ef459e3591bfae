#include "core/outside/own_simulator.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <functional>
#include <numeric>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/batch/collect.hpp"
#include "core/outside/process_pool.hpp"
#include "core/simulator/traces.hpp"

namespace pfqi {
namespace {

constexpr int usualHorizon = 256;
constexpr std::size_t largestTeam = 64;
/// A step this quick, with its message, is taken to cost `quickCost` in a team.
constexpr double quickStep = 150e-6;
constexpr double quickCost = 25e-6;

Batch twoShortEpisodes(Environment environment, const Spaces& spaces, const RunControl& control) {
  environment.horizon = std::min(environment.horizon, 16);
  return collectBatch(environment, spaces, {.episodes = 2}, 0, control);
}

/// Also whether another seed changes what the same actions do.
void timeSteps(OwnSimulator& own, ProcessPool& pool, const RunControl& control) {
  const std::unique_ptr<Simulator> simulator =
      std::move(own.environment.teams.make(1, control).front());
  std::vector<double> seconds;
  std::array<std::vector<double>, 3> seen;
  for (std::size_t episode = 0; episode < seen.size(); ++episode) {
    simulator->reset(RandomStream({.index = episode}));
    std::ranges::copy(simulator->state(), std::back_inserter(seen.at(episode)));
    own.frame = episode == 0 ? simulator->scene() : own.frame;
    StepOutcome outcome;
    for (int step = 0; step < 8 && !outcome.terminal && !outcome.truncated; ++step) {
      const auto before = std::chrono::steady_clock::now();
      outcome = simulator->step(step % own.spaces.actions.size());
      seconds.push_back(
          std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count());
      std::ranges::copy(simulator->state(), std::back_inserter(seen.at(episode)));
      control.poll();
    }
  }
  own.seedMatters = seen[0] != seen[1] || seen[0] != seen[2];
  std::ranges::sort(seconds);
  pool.setUsualSecondsPerStep(seconds.back());
  // A low quantile, as a busy machine only ever adds to a time.
  const double grade = std::ceil(std::log(seconds[seconds.size() / 4] / quickStep) / std::log(3));
  own.secondsPerStep = grade <= 0 ? quickCost : quickStep * std::pow(3, grade - 0.5);
}

/// Episodes that share a process can disturb each other, as through a global generator.
void testSeeds(OwnSimulator& own, ProcessPool& pool, const RunControl& control) {
  const auto behaviourIn = [&](const Environment& environment) {
    return fingerprintOf(twoShortEpisodes(environment, own.spaces, control));
  };
  own.testEpisode = twoShortEpisodes(own.environment, own.spaces, control);
  const Fingerprint alone = fingerprintOf(own.testEpisode);
  own.repeats = behaviourIn(own.environment) == alone;
  if (!own.repeats) {
    return;
  }
  own.behaviour = alone;
  const std::size_t most = pool.description().mostEpisodes;
  Environment together = own.environment;
  together.teams.largest = most == 0 ? largestTeam : std::min(most, largestTeam);
  if (behaviourIn(together) == alone) {
    own.environment = together;
  }
}

double rewardOf(std::span<const Transition> episode) {
  return std::transform_reduce(episode.begin(), episode.end(), 0.0, std::plus(),
                               std::mem_fn(&Transition::reward));
}

double bestReturnIn(const Batch& batch) {
  double best = -INFINITY;
  for (const std::span<const Transition> episode : batch.episodes()) {
    best = std::max(best, rewardOf(episode));
  }
  return best;
}

/// Random actions that change at every step may never get anywhere, as in Mountain Car.
void explore(OwnSimulator& own, const RunControl& control) {
  constexpr std::array holds{1, 4, 16};
  constexpr int longest = 1000;
  Environment environment = own.environment;
  environment.horizon = own.hasHorizon ? std::min(environment.horizon, longest) : longest;
  own.usualLength = own.environment.horizon;
  const auto episodes = static_cast<int>(
      std::min(own.affordableSteps() / 20 / holds.size() / environment.horizon, 20.0));
  if (episodes < 2) {
    return;
  }
  double best = -INFINITY;
  for (const int hold : holds) {
    Batch batch = collectBatch(environment, own.spaces, {0, episodes, hold}, 0, control);
    if (const double earned = bestReturnIn(batch); earned > best) {
      best = earned;
      own.explorativeHold = hold;
      own.testEpisode = std::move(batch);
    }
  }
  for (const std::span<const Transition> episode : own.testEpisode.episodes()) {
    if (!own.hasHorizon && !episode.back().terminal && std::ssize(episode) < longest) {
      own.environment.horizon = static_cast<int>(episode.size());
      own.hasHorizon = true;
    }
  }
  own.usualLength = std::min<double>(
      own.environment.horizon, static_cast<double>(own.testEpisode.transitions.size()) / episodes);
}

}  // namespace

bool OwnSimulator::isSlow() const {
  return secondsPerStep > quickCost;
}

std::string OwnSimulator::caveat() const {
  return !repeats ? "The simulator ignores its seed: the same seed and actions gave another "
                    "episode. So these "
                    "numbers will not repeat, and the policies do not meet the same starts."
         : !seedMatters
             ? "Every seed gave the same episode. If the simulator has one start and no noise, the "
               "advice holds for that start only."
             : "";
}

std::string OwnSimulator::summaryText() const {
  const std::span<const Transition> episode = testEpisode.episodes().front();
  std::vector<std::string> lines{
      fmt::format("State, {}: {}.", counted(spaces.stateNames.size(), "value"),
                  listed(spaces.stateNames, 20)),
      fmt::format("{}: {}.", counted(spaces.actions.size(), "action"),
                  listed(spaces.actions.fullLabels(), 12)),
      spaces.stepSeconds > 0 ? fmt::format("A step is {:g} s.", spaces.stepSeconds)
                             : "It does not say how long a step is.",
      fmt::format(
          fmt::runtime(hasHorizon ? "An episode lasts at most {} steps."
                                  : "It names no horizon, so episodes are cut at {} steps."),
          environment.horizon),
      fmt::format("A test episode of random actions ran for {}, earned {:.4g}, and {}.",
                  counted(episode.size(), "step"), rewardOf(episode),
                  episode.back().terminal ? "ended for good" : "was stopped by the time limit"),
      caveat().empty() ? "The same seed gives the same episode." : caveat()};
  if (isSlow()) {
    lines.push_back(fmt::format(
        "A step takes about {:.1g} s to simulate, so by default there are fewer episodes.",
        secondsPerStep));
  }
  std::ranges::transform(lines, lines.begin(), oneLine);
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

Scene OwnSimulator::traces() const {
  const std::size_t steps = testEpisode.episodes().front().size();
  return drawTraces(
      {.caption = "A test episode of random actions",
       .names = spaces.stateNames,
       .states = std::span(testEpisode.stateValues).first((steps + 1) * testEpisode.stateSize),
       .stepsInView = steps});
}

std::shared_ptr<const OwnSimulator> startSimulator(SimulatorSource source, const LogSource& reading,
                                                   JobControl& control) {
  if (std::ranges::count(std::array{source.gym.empty(), source.fmu.empty(), source.command.empty()},
                         false) != 1) {
    throw InputError("Name one simulator: a Gymnasium environment, an FMU or a command.");
  }
  source.anchorAt(std::filesystem::current_path());
  const std::shared_ptr<ProcessPool> pool = ProcessPool::start(source, reading, control);
  OwnSimulator own{std::move(source), pool->spaces(), pool->environment(1),
                   pool->description().horizon > 0};
  own.environment.horizon = own.hasHorizon ? pool->description().horizon : usualHorizon;
  control.reach(0.3);
  timeSteps(own, *pool, control);
  control.reach(0.5);
  testSeeds(own, *pool, control);
  control.reach(0.7);
  explore(own, control);
  return std::make_shared<const OwnSimulator>(std::move(own));
}

}  // namespace pfqi
