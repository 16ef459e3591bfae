#include "core/twin/twin.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/batch/profile.hpp"
#include "core/twin/stored.hpp"
#include "core/twin/streams.hpp"

namespace pfqi {
namespace {

using Json = nlohmann::json;

/// So that what is stored does not grow with the batch, nor much with the state.
std::size_t mostSamples(const Batch& batch, int depth) {
  return std::clamp<std::size_t>(100'000 / (batch.stateSize * (depth + 1)), 500, 6000);
}

std::vector<Trajectory> pastsOf(const Batch& batch, Origins origins, int depth,
                                RandomStream random) {
  std::vector<std::size_t> positions;
  if (origins == Origins::FirstStates) {
    for (const std::span<const Transition> episode : batch.episodes()) {
      positions.push_back(episode.data() - batch.transitions.data());
    }
  } else {
    positions.resize(batch.transitions.size());
    std::iota(positions.begin(), positions.end(), 0);
  }
  std::vector<Trajectory> pasts(std::min(positions.size(), mostSamples(batch, depth)));
  for (std::size_t index = 0; index < pasts.size(); ++index) {
    std::swap(positions[index],
              positions[index + random.below(static_cast<int>(positions.size() - index))]);
    pasts[index] =
        Excerpt::pastOf(batch, positions[index], origins == Origins::FirstStates ? 0 : depth);
  }
  return pasts;
}

Json encodePasts(const std::vector<Trajectory>& pasts) {
  Json stored = Json::array();
  for (const Trajectory& past : pasts) {
    stored.push_back(Json::array({encodeNumbers(past.states), past.actions}));
  }
  return stored;
}

std::vector<Action> decodeActions(const Json& stored, const Spaces& spaces) {
  auto actions = stored.get<std::vector<Action>>();
  requireOfPolicy(std::ranges::all_of(
      actions, [&](Action action) { return action >= 0 && action < spaces.actions.size(); }));
  return actions;
}

std::vector<Trajectory> decodePasts(const Json& stored, const Spaces& spaces) {
  std::vector<Trajectory> pasts;
  for (const Json& each : stored) {
    Trajectory& past = pasts.emplace_back();
    past.stateSize = spaces.stateNames.size();
    past.actions = decodeActions(each.at(1), spaces);
    const auto states = decodeNumbers<Eigen::ArrayXd>(
        each.at(0), 1, static_cast<Eigen::Index>((past.actions.size() + 1) * past.stateSize));
    past.states.assign(states.begin(), states.end());
  }
  requireOfPolicy(!pasts.empty());
  return pasts;
}

}  // namespace

Twin::Twin(const Excerpt& rows, const Dynamics::Form& form, const Spaces& spaces,
           const TwinPlan& plan, int number, const RunControl& control)
    : dynamics_(Encoding(rows), rows, form, plan.seed, number, control),
      rules_(plan.formulas, spaces, rows) {
  const int seed = plan.seed;
  const int depth = dynamics_.depth();
  const Batch& batch = rows.batch();
  fitOutcomes(rows, seed, number, control);

  const std::vector<std::size_t> counts = countsOf(batch).byAction;
  for (Action action = 0; action < batch.actions.size(); ++action) {
    if (counts[action] > 0) {
      tried_.push_back(action);
    }
  }
  findLimits(rows, control);

  starts_ = pastsOf(batch, plan.origins, depth, RandomStream(streamOf(seed, TwinPart::Starts)));
  visits_ =
      pastsOf(batch, Origins::AllStates, depth, RandomStream(streamOf(seed, TwinPart::Starts, 1)));

  std::vector<double> disagreements;
  for (const std::size_t row : rowsWhere(
           rows, [](std::size_t) { return true; }, 2000)) {
    disagreements.push_back(disagreement(rows.pastOf(row, depth), rows[row].action));
  }
  std::ranges::sort(disagreements);
  constexpr double negligible = 0.05 * 0.05;  // In squares of a usual change.
  usualDisagreement_ = std::max(negligible, disagreements[disagreements.size() * 99 / 100]);
}

void Twin::findLimits(const Excerpt& rows, const RunControl& control) {
  const Batch& batch = rows.batch();
  lowest_ = highest_ = arrayOf(batch.state(batch.transitions.front().state));
  double lowestReward = std::numeric_limits<double>::max();
  double rewardSum = 0;
  bool ends = false;
  for (const Transition& step : batch.transitions) {
    for (const StateIndex state : {step.state, step.next}) {
      lowest_ = lowest_.min(arrayOf(batch.state(state)));
      highest_ = highest_.max(arrayOf(batch.state(state)));
    }
    ends = ends || step.terminal;
    rewardSum += step.terminal ? 0 : step.reward;
    lowestReward = step.terminal ? lowestReward : std::min(lowestReward, step.reward);
  }
  openBelow_ = openAbove_ = Eigen::ArrayXd::Zero(lowest_.size());
  parallelFor(lowest_.size(), [&](std::size_t index) {
    control.poll();
    const auto value = static_cast<Eigen::Index>(index);
    openBelow_[value] = canPass(rows, value, -1, lowest_[value]) ? 1 : 0;
    openAbove_[value] = canPass(rows, value, 1, highest_[value]) ? 1 : 0;
  });
  // With more room than this, a policy fills a tank past its brim where the controller never did.
  const Eigen::ArrayXd margin = (0.02 * (highest_ - lowest_)).max(3 * dynamics_.usualError());
  lowest_ -= margin;
  highest_ += margin;
  // Nothing is known out there, so a policy must not gain by going. It may well be the end.
  // Where it pays to go on, a worse charge than that would favour the policies that end at once.
  rewardOutside_ = !ends ? lowestReward : rewardSum > 0 ? 0 : std::min(lowestReward, 0.0);
}

bool Twin::canPass(const Excerpt& rows, Eigen::Index value, double side, double edge) const {
  constexpr int steps = 100;
  std::vector<std::size_t> nearest = rowsWhere(rows, [](std::size_t) { return true; });
  const auto last = nearest.begin() + std::min<std::ptrdiff_t>(4, std::ssize(nearest));
  std::ranges::partial_sort(nearest, last, std::greater(), [&](std::size_t row) {
    return std::pair(side * rows.batch().state(rows[row].state)[value], row);
  });
  const double clearly = 2 * dynamics_.encoding().usualChange()[value];
  for (auto row = nearest.begin(); row != last; ++row) {
    for (std::size_t index = 0; index < tried_.size(); index += 1 + tried_.size() / 10) {
      const Action action = tried_[index];
      Trajectory past = rows.pastOf(*row, dynamics_.depth());
      for (int step = 0; step < steps; ++step) {
        const Eigen::ArrayXd free = dynamics_.next(0, past, action, nullptr);
        if (side * (free[value] - edge) > clearly) {
          return true;
        }
        Eigen::ArrayXd next = free.max(lowest_).min(highest_);
        next[value] = free[value];
        past.append(action, {next.data(), past.stateSize});
      }
    }
  }
  return false;
}

void Twin::fitOutcomes(const Excerpt& rows, int seed, int number, const RunControl& control) {
  const Batch& batch = rows.batch();
  FloatRows features(rows.size(), outcomeFeatureCount());
  std::vector<double> rewards;
  std::vector<double> ends;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Transition& step = rows[row];
    features.row(std::ssize(ends)) = outcomeFeatures(batch.state(step.state), step.action,
                                                     batch.state(step.next), step.terminal);
    rewards.push_back(step.reward);
    ends.push_back(step.terminal ? 1 : 0);
  }
  reward_ = MeanForest(columnsOf(features), rewards,
                       {10, 1, streamOf(seed, TwinPart::Reward, number)}, control);
  end_ = MeanForest(columnsOf(features.leftCols(dynamics_.encoding().stateSize())), ends,
                    {10, 1, streamOf(seed, TwinPart::End, number)}, control);
}

Twin::Twin(const Json& stored, const Spaces& spaces)
    : dynamics_(stored.at("dynamics"), spaces),
      rules_(stored.at("rules"), spaces),
      reward_(stored.at("reward"), outcomeFeatureCount()),
      end_(stored.at("end"), spaces.stateNames.size()),
      lowest_(decodeNumbers<Eigen::ArrayXd>(stored.at("lowest"), 1, std::ssize(spaces.stateNames))),
      highest_(decodeNumbers<Eigen::ArrayXd>(stored.at("highest"), 1, lowest_.size())),
      openBelow_(decodeNumbers<Eigen::ArrayXd>(stored.at("openBelow"), 1, lowest_.size())),
      openAbove_(decodeNumbers<Eigen::ArrayXd>(stored.at("openAbove"), 1, lowest_.size())),
      rewardOutside_(stored.at("rewardOutside")),
      usualDisagreement_(stored.at("usualDisagreement")),
      tried_(decodeActions(stored.at("tried"), spaces)),
      starts_(decodePasts(stored.at("starts"), spaces)),
      visits_(decodePasts(stored.at("visits"), spaces)) {
  requireOfPolicy(!tried_.empty());
}

Twin::Step Twin::step(int member, Trajectory& past, Action action, RandomStream* noise) const {
  const Eigen::ArrayXd free = dynamics_.next(member, past, action, noise);
  const Eigen::ArrayXd next = free.max(lowest_).min(highest_);
  past.append(action, {next.data(), past.stateSize});

  rules_.derive(past);

  Step step;
  if (const auto overshoot = (free > next).select(openAbove_, openBelow_) * (free - next);
      (overshoot != 0).any()) {
    step.overshoot = overshoot;
  }
  Eigen::VectorXf features = outcomeFeatures(past.state(1), action, past.state(), false);
  const std::optional<bool> ends = rules_.ends(past);
  step.outcome.terminal = ends ? *ends : end_.predict(forestRow(features)) > 0.5;
  features[next.size()] = step.outcome.terminal ? 1 : 0;
  const std::optional<double> reward = rules_.reward(past);
  step.outcome.reward = step.unchargedReward =
      reward ? *reward : reward_.predict(forestRow(features));
  if (step.leftRange() && !step.outcome.terminal) {
    step.outcome.reward = std::min(step.outcome.reward, rewardOutside_);
  }
  return step;
}

bool Twin::isGuessing(const Trajectory& past, Action action) const {
  return disagreement(past, action) > usualDisagreement_;
}

Json Twin::encode() const {
  return {{"dynamics", dynamics_.encode()},
          {"rules", rules_.encode()},
          {"reward", reward_.encode()},
          {"end", end_.encode()},
          {"lowest", encodeNumbers(lowest_)},
          {"highest", encodeNumbers(highest_)},
          {"openBelow", encodeNumbers(openBelow_)},
          {"openAbove", encodeNumbers(openAbove_)},
          {"rewardOutside", rewardOutside_},
          {"usualDisagreement", usualDisagreement_},
          {"tried", tried_},
          {"starts", encodePasts(starts_)},
          {"visits", encodePasts(visits_)}};
}

Eigen::Index Twin::outcomeFeatureCount() const {
  return 3 * dynamics_.encoding().stateSize() + 1 + dynamics_.encoding().actionSize();
}

// The most telling come first, since a forest may not have room for all.
Eigen::VectorXf Twin::outcomeFeatures(StateView state, Action action, StateView next,
                                      bool terminal) const {
  const Encoding& encoding = dynamics_.encoding();
  Eigen::VectorXf features(outcomeFeatureCount());
  float* place = encoding.writeState(next, features.data());
  *place++ = terminal ? 1 : 0;
  encoding.writeState(state,
                      encoding.writeChange(state, next, encoding.writeAction(action, place)));
  return features;
}

double Twin::disagreement(const Trajectory& past, Action action) const {
  const Eigen::ArrayXd& usual = dynamics_.encoding().usualChange();
  Eigen::ArrayXXd changes(usual.size(), Dynamics::members);
  for (int member = 0; member < Dynamics::members; ++member) {
    const Eigen::ArrayXd change =
        dynamics_.next(member, past, action, nullptr) - arrayOf(past.state());
    changes.col(member) = (usual > 0).select(change / usual, 0);
  }
  return (changes.colwise() - changes.rowwise().mean()).square().mean();
}

}  // namespace pfqi
