#include "core/twin/twin_simulator.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "core/base/memory.hpp"
#include "core/base/parallel.hpp"
#include "core/simulator/rollout.hpp"
#include "core/simulator/traces.hpp"
#include "core/twin/twin.hpp"

namespace pfqi {
namespace {

enum class Edge { Charged, Free };

class TwinSimulator final : public TracedSimulator {
 public:
  TwinSimulator(std::shared_ptr<const Twin> twin, std::shared_ptr<const Spaces> spaces, Edge edge)
      : twin_(std::move(twin)), spaces_(std::move(spaces)), edge_(edge) {}

  // Consecutive episodes take consecutive starts, so that a few cover them evenly.
  void reset(RandomStream random) override {
    const std::vector<Trajectory>& starts = twin_->starts();
    const auto offset = static_cast<std::uint64_t>(random.key().purpose) * 1009;
    past_ = starts[(offset + random.key().index) % starts.size()];
    firstStep_ = past_.actions.size();
    member_ = random.below(Dynamics::members);
    noise_ = random;
    last_ = {};
  }

  StepOutcome step(Action action) override {
    last_ = twin_->step(member_, past_, action, &noise_);
    return edge_ == Edge::Charged ? last_.outcome
                                  : StepOutcome{last_.unchargedReward, last_.outcome.terminal};
  }

  [[nodiscard]] StateView state() const override { return past_.state(); }

  // The steps that it remembers move along, or the jump would look like a speed.
  void place(StateView state) override {
    const Eigen::ArrayXd shift =
        arrayOf(state).max(twin_->lowest()).min(twin_->highest()) - arrayOf(past_.state());
    const auto moved =
        std::min<Eigen::Index>(twin_->dynamics().depth(), std::ssize(past_.actions)) + 1;
    Eigen::Map<Eigen::ArrayXXd>(&past_.states[past_.states.size() - moved * shift.size()],
                                shift.size(), moved)
        .colwise() += shift;
  }

  [[nodiscard]] Traces traces() const override {
    Traces traces{.caption = caption(),
                  .names = spaces_->stateNames,
                  .states = std::span(past_.states).subspan(firstStep_ * past_.stateSize)};
    traces.favoured = twin_->rules().rewarded();
    for (Eigen::Index value = 0; value < twin_->lowest().size(); ++value) {
      traces.ranges.emplace_back(twin_->lowest()[value], twin_->highest()[value]);
    }
    return traces;
  }

  [[nodiscard]] std::string_view ending() const override { return "The twin foresees the end"; }

  [[nodiscard]] const Trajectory& past() const { return past_; }
  [[nodiscard]] StateView overshoot() const override {
    return {last_.overshoot.data(), static_cast<std::size_t>(last_.overshoot.size())};
  }

 private:
  /// The value at the edge may be one that the picture leaves out.
  [[nodiscard]] std::string caption() const {
    if (!last_.leftRange()) {
      return "In the twin";
    }
    Eigen::Index value = 0;
    last_.overshoot.abs().maxCoeff(&value);
    return (edge_ == Edge::Charged ? "Worst reward: " : "In the twin: ") +
           spaces_->stateNames[value] + " leaves the log";
  }

  std::shared_ptr<const Twin> twin_;
  std::shared_ptr<const Spaces> spaces_;
  Edge edge_;
  Trajectory past_;
  std::size_t firstStep_ = 0;  // Those before it are logged.
  int member_ = 0;
  RandomStream noise_{{}};
  Twin::Step last_;
};

struct ImaginedEpisode {
  Trajectory trajectory;
  std::vector<StepOutcome> outcomes;
};

constexpr std::size_t episodesForEachStart = 5;

ImaginedEpisode imagine(const Twin& twin, RandomStream random) {
  constexpr std::size_t length = 40;
  const auto anyAction = [&] {
    return twin.tried()[random.below(static_cast<int>(twin.tried().size()))];
  };
  const std::size_t index = random.key().index;
  const bool fromStart = index % episodesForEachStart == 0;
  const std::vector<Trajectory>& pool = fromStart ? twin.starts() : twin.visits();
  ImaginedEpisode episode{pool[(fromStart ? index / episodesForEachStart : index) % pool.size()]};
  const int member = random.below(Dynamics::members);
  const double changing = std::array{1.0, 0.3, 0.1}[random.below(3)];
  Action action = anyAction();
  do {
    episode.outcomes.push_back(twin.step(member, episode.trajectory, action, &random).outcome);
    action = random.uniform() < changing ? anyAction() : action;
  } while (episode.outcomes.size() < length && !episode.outcomes.back().terminal);
  return episode;
}

}  // namespace

Environment environmentOf(std::shared_ptr<const Twin> twin, const Spaces& spaces, int horizon,
                          double gamma) {
  const Eigen::ArrayXd reach = (twin->highest() - twin->lowest()) / 4;
  const auto maker = [twin = std::move(twin),
                      shared = std::make_shared<const Spaces>(spaces)](Edge edge) {
    return [twin, shared, edge] { return std::make_unique<TwinSimulator>(twin, shared, edge); };
  };
  return {.makeSimulator = maker(Edge::Charged),
          .horizon = horizon,
          .gamma = gamma,
          .push =
              [reach](std::span<double> state, Point shove) {
                const Eigen::Index second = std::min<Eigen::Index>(1, reach.size() - 1);
                state[0] += shove.y * reach[0];
                state[second] += shove.x * reach[second];
              },
          .makeLenientSimulator = maker(Edge::Free)};
}

double shareOutside(const Twin& twin, const Environment& environment, const Policy& policy,
                    int runAt, int seed, const RunControl& control) {
  constexpr std::size_t episodes = 32;
  std::atomic<int> steps = 0;
  std::atomic<int> outside = 0;
  parallelFor(episodes, [&](std::size_t episode) {
    const RandomStream start({seed, 0, 0, Purpose::Confirmation, episode});
    const ActionChooser choose = policy.begin(start);
    Rollout rollout(environment, runAt, start);
    const auto& simulator = dynamic_cast<const TwinSimulator&>(rollout.simulator());
    for (; !rollout.finished(); ++steps) {
      control.poll();
      const Action action = rollout.step(choose).action;
      outside +=
          !simulator.overshoot().empty() || twin.isGuessing(simulator.past(), action) ? 1 : 0;
    }
  });
  return static_cast<double>(outside) / steps;
}

ImaginedBatch imagineBatch(const Twin& twin, const ActionSet& actions, int episodes, int seed,
                           int run, const RunControl& control) {
  const std::size_t stateSize = twin.starts().front().stateSize;
  requireMemory(
      static_cast<std::size_t>(episodes) * 100 * (sizeof(Transition) + stateSize * sizeof(double)),
      "Imagining this batch");
  std::vector<ImaginedEpisode> all(episodes);
  parallelFor(all.size(), [&](std::size_t index) {
    control.poll();
    all[index] = imagine(twin, RandomStream({seed, run, 0, Purpose::Imagination, index}));
  });
  ImaginedBatch imagined;
  Batch& batch = imagined.batch;
  batch.actions = actions;
  batch.stateSize = stateSize;
  for (const auto& [trajectory, outcomes] : all) {
    std::size_t lag = outcomes.size();
    StateIndex state = batch.addState(trajectory.state(lag));
    if (batch.starts.size() % episodesForEachStart == 0) {
      imagined.origins.push_back(state);
    }
    batch.starts.push_back(state);
    for (const StepOutcome& outcome : outcomes) {
      const Action action = trajectory.actions[trajectory.actions.size() - lag];
      const StateIndex next = batch.addState(trajectory.state(--lag));
      batch.transitions.push_back(
          {std::exchange(state, next), action, outcome.reward, next, outcome.terminal});
    }
  }
  return imagined;
}

}  // namespace pfqi
