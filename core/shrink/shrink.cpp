#include "core/shrink/shrink.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/judge/race.hpp"
#include "core/shrink/fit_rule_trees.hpp"

namespace pfqi {
namespace {

/// The largest still fits in 4 KB of flash.
constexpr std::array usualSizes{2, 4, 8, 16, 32, 64, 128, 256};
constexpr int rounds = 6;
constexpr int episodesInRound = 24;
constexpr double shareOfFitting = 0.6;  // Of the time, roughly.

using Trees = std::vector<std::shared_ptr<const RuleTree>>;

std::optional<std::size_t> advisedAmong(std::span<const SmallController> sizes) {
  const auto faultsOf = [](const SmallController& each) {
    return std::pair(!each.isGoodEnough(), !each.isSeldomLost());
  };
  const auto smallest = std::ranges::min_element(sizes, {}, faultsOf);
  if (!smallest->isGoodEnough()) {
    return std::nullopt;
  }
  if (!smallest->driftsFar) {
    return smallest - sizes.begin();
  }
  // No twin can tell what a cruder copy loses out there, so the closest is taken.
  const auto largest = std::ranges::min_element(sizes.rbegin(), sizes.rend(), {}, faultsOf);
  return sizes.rend() - largest - 1;
}

class Shrinker {
 public:
  Shrinker(const Problem& problem, Choice choice, std::shared_ptr<const QFunction> teacher,
           std::optional<int> alsoLeaves, JobControl& control)
      : problem_(problem),
        teacher_(std::move(teacher)),
        control_(control),
        stateSize_(problem.spaces.stateNames.size()),
        sizes_(usualSizes.begin(), usualSizes.end()),
        known_(knownStatesOf(problem, greedyPolicy(teacher_), choice.runAt, control)),
        choice_(choice) {
    if (alsoLeaves) {
      sizes_.push_back(*alsoLeaves);
    }
  }

  Shrinking before(const Judge& judge, std::span<const std::size_t> unread = {}) const {
    const Trees trees = distinct(learnByPlaying(judge, unread));
    Shrinking result{.choice = choice_};
    const Starts fresh = judge.startsFor(Purpose::Confirmation, episodesToScore(judge));
    const std::vector<double> taught = judge.play(greedyPolicy(teacher_), runAt(), fresh, control_);
    result.judge = judge.kind;
    result.teacher = estimateMean(taught);
    result.uniform = estimateMean(judge.play(judge.baselines.at({}), 1, fresh, control_));
    result.rival = rivalIn(judge, fresh);
    const double lead = result.teacher->mean - result.uniform->mean;
    const bool teacherEndures =
        judge.continuing && endures(judge, greedyPolicy(teacher_), runAt(), control_);
    for (const auto& tree : trees) {
      const Policy policy = greedyPolicy(tree);
      const Visits own = visit(judge, policy, runAt(), fresh, stateSize_, control_);
      SmallController& small = result.sizes.emplace_back(SmallController{tree, known_});
      small.earned = estimateMean(own.returns);
      small.loss = shareOf(estimateLead(taught, own.returns).mean, lead);
      if (const auto& rival = result.rival; rival && result.teacher->mean > rival->earned.mean) {
        small.keepsAhead = small.earned->mean > rival->earned.mean;
      }
      small.endures =
          !small.isGoodEnough() || !teacherEndures || endures(judge, policy, runAt(), control_);
      measureUse(small, own);
      small.shareChanging = shareChanging(*tree, own);
      control_.reach(
          std::lerp(shareOfFitting, 1,
                    static_cast<double>(result.sizes.size()) / static_cast<double>(trees.size())));
    }
    result.advised = advisedAmong(result.sizes);
    return result;
  }

  Shrinking unchecked() const {
    Shrinking result{.choice = choice_};
    const StateList states{stateSize_, problem_.firstBatch({}, control_)->stateValues};
    // Stretches, since a row says much of the next.
    std::array parts{StateList{stateSize_}, StateList{stateSize_}};
    const std::size_t stretch = std::clamp<std::size_t>(states.size() / 20, 1, 50);
    for (std::size_t row = 0; row < states.size(); ++row) {
      parts.at(row / stretch % 4 == 1 ? 1 : 0).add(states[row]);
    }
    Lessons lessons{{stateSize_}};
    Lessons heldOut{{stateSize_}};
    lessons.add(*teacher_, parts[0], rounds * lessonsInRound(), streamOf(0), control_);
    heldOut.add(*teacher_, parts[1], lessonsInRound(), streamOf(1), control_);
    for (const auto& tree : distinct(fitRuleTrees(lessons, sizes_, {}, control_))) {
      SmallController& small = result.sizes.emplace_back(SmallController{tree, known_});
      measureUse(small, {.states = heldOut.states, .overshoots = {stateSize_}});
      small.loss = lossInQ(*tree, heldOut);
    }
    // A forest's Q is too noisy for any small tree to keep nearly all of it.
    const double enough = result.sizes[result.best()].loss + tolerableShrinkLoss;
    result.advised =
        std::ranges::find_if(result.sizes,
                             [&](const SmallController& each) { return each.loss < enough; }) -
        result.sizes.begin();
    return result;
  }

 private:
  [[nodiscard]] int runAt() const { return choice_.runAt; }

  [[nodiscard]] std::optional<BaselineEstimate> rivalIn(const Judge& judge,
                                                        const Starts& starts) const {
    std::vector<BaselineEstimate> rivals;
    for (const auto& [baseline, policy] : judge.baselines) {
      if (baseline.persistence == 1 && baseline != Baseline()) {
        rivals.push_back({baseline, estimateMean(judge.play(policy, 1, starts, control_))});
      }
    }
    return rivals.empty() ? std::nullopt : std::optional(*bestBaseline(rivals));
  }

  [[nodiscard]] RandomStream streamOf(std::size_t index) const {
    return RandomStream(
        {.seed = problem_.experiment.seed, .purpose = Purpose::Shrinking, .index = index});
  }

  /// A twin is quick, and so noisy that on few a poor size would often pass by luck. But every
  /// visited value is kept.
  [[nodiscard]] int episodesToScore(const Judge& judge) const {
    constexpr int usual = 160;
    const int affordable = 3'000'000 / judge.environment.horizon / static_cast<int>(stateSize_);
    return judge.kind == JudgeKind::Twin ? std::clamp(affordable, usual, 5 * usual) : usual;
  }

  /// Fewer where each holds a Q for hundreds of actions.
  [[nodiscard]] std::size_t lessonsInRound() const {
    return std::clamp(500'000 / problem_.spaces.actions.size(), 1000, 12'000);
  }

  /// A teacher with no lead leaves nothing to give up.
  static double shareOf(double loss, double lead) {
    return lead > 0 ? loss / lead : loss > 0 ? 1 : 0;
  }

  static double lossInQ(const RuleTree& tree, const Lessons& lessons) {
    double loss = 0;
    double lead = 0;
    for (std::size_t row = 0; row < lessons.values.size(); ++row) {
      std::vector<double> values = lessons.values[row];
      const double best = std::ranges::max(values);
      loss += best - values[greedyAction(tree.values(lessons.states[row]))];
      std::erase_if(values, [](double value) { return !std::isfinite(value); });
      lead += best - estimateMean(values).mean;
    }
    return shareOf(loss, lead);
  }

  /// The teacher labels the states that it visits, and then those that the trees visit, so that
  /// they learn to mend their own mistakes (DAgger: Ross, Gordon and Bagnell, 2011).
  [[nodiscard]] Trees learnByPlaying(const Judge& judge,
                                     std::span<const std::size_t> unread) const {
    const Starts all = judge.startsFor(Purpose::Race, rounds * episodesInRound);
    Lessons lessons{{stateSize_}};
    Trees best(sizes_.size());
    std::vector<double> leastLoss(sizes_.size(), INFINITY);
    for (int round = 0; round < rounds; ++round) {
      Starts starts = all;
      starts.first += round * all.count / rounds;
      starts.count = std::max(1, all.count / rounds);
      const Visits taught =
          visit(judge, greedyPolicy(teacher_), runAt(), starts, stateSize_, control_);
      lessons.add(*teacher_, taught.states, lessonsInRound() / 3, streamOf(lessons.values.size()),
                  control_);
      const Trees trees = fitRuleTrees(lessons, sizes_, unread, control_);
      for (std::size_t size = 0; size < trees.size(); ++size) {
        const Visits own =
            visit(judge, greedyPolicy(trees[size]), runAt(), starts, stateSize_, control_);
        if (const double loss = estimateLead(taught.returns, own.returns).mean;
            loss <= leastLoss[size]) {
          leastLoss[size] = loss;
          best[size] = trees[size];
        }
        if (size < usualSizes.size() && round + 1 < rounds) {
          lessons.add(*teacher_, own.states, lessonsInRound() * 2 / 3 / usualSizes.size(),
                      streamOf(lessons.values.size()), control_);
        }
      }
      control_.reach(shareOfFitting * (round + 1) / rounds);
    }
    return best;
  }

  /// Ascending, with one of each size. A simple teacher fills none of the larger ones.
  static Trees distinct(Trees trees) {
    std::ranges::stable_sort(trees, {}, &RuleTree::leaves);
    const auto sameSize = [](const auto& a, const auto& b) { return a->leaves() == b->leaves(); };
    trees.erase(std::unique(trees.begin(), trees.end(), sameSize), trees.end());
    return trees;
  }

  [[nodiscard]] double shareChanging(const RuleTree& tree, const Visits& visits) const {
    const auto actionAt = [&](std::size_t row) {
      return tree.nodes()[tree.leafOf(visits.states[row])].action();
    };
    const auto held = static_cast<std::size_t>(runAt());
    double decisions = 0;
    double changes = 0;
    for (std::size_t first = 0; const std::size_t end : visits.ends) {
      for (std::size_t row = std::exchange(first, end) + held; row < end; row += held) {
        ++decisions;
        changes += actionAt(row) != actionAt(row - held) ? 1 : 0;
      }
    }
    return changes / std::max(decisions, 1.0);
  }

  void measureUse(SmallController& small, const Visits& visits) const {
    const RuleTree& tree = *small.tree;
    const StateList& states = visits.states;
    const double each = 1 / static_cast<double>(states.size());
    std::vector<bool> heldBack(states.size());
    for (std::size_t value = 0; value < stateSize_; ++value) {
      const std::vector<std::size_t> rows = visits.rowsHeldBack(value);
      const bool often = static_cast<double>(rows.size()) * each >= rarely / 2;
      // The rules choose alike wherever such a value is, and the twin has charged for those steps.
      if (often && small.isGoodEnough() && !tree.reads(value)) {
        small.drifting.push_back(value);
        small.known.include(value, visits.drifts[value]);
        small.driftsFar |= visits.drifts[value].span() > 2 * known_.ranges()[value].span();
        continue;
      }
      if (often) {
        small.escaping.push_back(value);
      }
      for (const std::size_t row : rows) {
        heldBack[row] = true;
      }
    }
    small.usage.resize(tree.nodes().size());
    for (std::size_t row = 0; row < states.size(); ++row) {
      small.usage[tree.leafOf(states[row])] += each;
      small.shareUnknown += heldBack[row] || !small.known.contains(states[row]) ? each : 0;
    }
    small.tested.assign(stateSize_, Range::none());
    for (std::size_t position = 0; position < states.values.size(); ++position) {
      small.tested[position % stateSize_].add(states.values[position]);
    }
    fenceOffUntestedRules(small);
  }

  /// A teacher is least sure at the edge of its data, and a tree may copy its mistakes there into
  /// rules that no test reaches. So the known ranges end where only such rules lie beyond.
  void fenceOffUntestedRules(SmallController& small) const {
    const std::vector<RuleTree::Box> boxes = small.tree->boxes();
    for (std::size_t value = 0; value < stateSize_; ++value) {
      Range reach = Range::none();
      for (std::size_t node = 0; node < boxes.size(); ++node) {
        const auto bounds = boxes[node].find(static_cast<int>(value));
        if (small.usage[node] > 0) {
          reach.add(bounds != boxes[node].end() ? bounds->second : Range{-INFINITY, INFINITY});
        }
      }
      small.known.narrow(value, reach.empty() ? Range{-INFINITY, INFINITY} : reach);
    }
  }

  const Problem& problem_;
  std::shared_ptr<const QFunction> teacher_;
  JobControl& control_;
  std::size_t stateSize_;
  std::vector<int> sizes_;
  KnownStates known_;  // To the teacher.
  Choice choice_;
};

}  // namespace

std::size_t Shrinking::largestWithin(int leaves) const {
  return std::ranges::upper_bound(sizes, leaves, {},
                                  [](const SmallController& each) { return each.tree->leaves(); }) -
         sizes.begin() - 1;
}

std::size_t Shrinking::best() const {
  return std::ranges::min_element(sizes, {}, &SmallController::loss) - sizes.begin();
}

Shrinking shrink(const Problem& problem, Choice choice,
                 const std::shared_ptr<const QFunction>& teacher, std::optional<int> alsoLeaves,
                 JobControl& control) {
  const Shrinker shrinker(problem, choice, teacher, alsoLeaves, control);
  const Judge* judge = playerOf(problem);
  if (judge == nullptr) {
    return shrinker.unchecked();
  }
  Shrinking seeing = shrinker.before(*judge);
  if (const SmallController& first = seeing.sizes[seeing.advised.value_or(seeing.best())];
      !first.isSeldomLost() && !first.escaping.empty()) {
    Shrinking blind = shrinker.before(*judge, first.escaping);
    if (blind.advised && blind.sizes[*blind.advised].isSeldomLost()) {
      return blind;
    }
  }
  return seeing;
}

}  // namespace pfqi
