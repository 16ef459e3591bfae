#include "core/twin/check_twin.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/twin/streams.hpp"

namespace pfqi {
namespace {

constexpr std::size_t longestStretch = 50;

/// Consecutive rows of one fold.
struct Stretch {
  std::size_t first;
  std::size_t length;
};

std::vector<Stretch> stretchesOf(const Excerpt& rows) {
  std::vector<Stretch> stretches;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!rows.continues(row) || stretches.back().length == longestStretch) {
      stretches.push_back({row, 0});
    }
    ++stretches.back().length;
  }
  return stretches;
}

template <class Item>
std::vector<Item> evenlySpread(const std::vector<Item>& items, std::size_t most) {
  std::vector<Item> kept;
  const std::size_t count = std::min(items.size(), most);
  for (std::size_t index = 0; index < count; ++index) {
    kept.push_back(items[(2 * index + 1) * items.size() / (2 * count)]);
  }
  return kept;
}

class Checker {
 public:
  Checker(const Twin& twin, const Excerpt& rows, int seed, const RunControl& control)
      : twin_(twin), rows_(rows), seed_(seed), control_(control), stretches_(stretchesOf(rows)) {}

  /// As far as half the rows can be followed, up to where an unstable plant would drift apart.
  [[nodiscard]] std::size_t stepsAhead() const {
    for (std::size_t steps = 10;; --steps) {
      std::size_t covered = 0;
      for (const Stretch& stretch : stretches_) {
        covered += stretch.length >= steps ? stretch.length : 0;
      }
      if (2 * covered >= rows_.size()) {
        return steps;
      }
    }
  }

  [[nodiscard]] std::vector<TwinCheck::Error> errors(std::size_t steps) const {
    std::vector<Stretch> pieces;
    for (const Stretch& stretch : stretches_) {
      for (std::size_t done = 0; done + steps <= stretch.length; done += steps) {
        pieces.push_back({stretch.first + done, steps});
      }
    }
    pieces = evenlySpread(pieces, 2000);
    Eigen::ArrayXXd before(rows_.batch().stateSize, pieces.size());
    Eigen::ArrayXXd logged = before;
    Eigen::ArrayXXd predicted = before;
    parallelFor(pieces.size(), [&](std::size_t index) {
      const auto column = static_cast<Eigen::Index>(index);
      before.col(column) = loggedState(pieces[index], 0);
      logged.col(column) = loggedState(pieces[index], steps);
      predicted.col(column) = arrayOf(replay(pieces[index], nullptr).trajectory.state());
    });
    const auto rootMeanSquare = [](const Eigen::ArrayXXd& gaps) -> Eigen::ArrayXd {
      return gaps.matrix().rowwise().stableNorm() / std::sqrt(static_cast<double>(gaps.cols()));
    };
    const Eigen::ArrayXd twin = rootMeanSquare(predicted - logged);
    const Eigen::ArrayXd unchanged = rootMeanSquare(before - logged);
    const Eigen::ArrayXd average = rootMeanSquare(logged.colwise() - logged.rowwise().mean());
    std::vector<TwinCheck::Error> errors;
    for (Eigen::Index value = 0; value < twin.size(); ++value) {
      errors.push_back({twin[value], unchanged[value], average[value]});
    }
    return errors;
  }

  /// Each sum is taken less what its length alone would give, and the twin's is a mean of draws.
  [[nodiscard]] std::optional<double> rewardFit(std::size_t longest) const {
    constexpr int draws = 8;
    std::vector<Stretch> pieces;
    for (const Stretch& stretch : stretches_) {
      for (std::size_t done = 0; done < stretch.length; done += longest) {
        pieces.push_back({stretch.first + done, std::min(longest, stretch.length - done)});
      }
    }
    pieces = evenlySpread(pieces, 400);
    Eigen::ArrayXd logged = Eigen::ArrayXd::Zero(std::ssize(pieces));
    Eigen::ArrayXd predicted = logged;
    Eigen::ArrayXd lengths = logged;
    parallelFor(pieces.size(), [&](std::size_t index) {
      const auto at = static_cast<Eigen::Index>(index);
      RandomStream noise(streamOf(seed_, TwinPart::Check, index));
      for (int draw = 0; draw < draws; ++draw) {
        predicted[at] += replay(pieces[index], &noise).rewards / draws;
      }
      for (std::size_t step = 0; step < pieces[index].length; ++step) {
        logged[at] += rows_[pieces[index].first + step].reward;
      }
      lengths[at] = static_cast<double>(pieces[index].length);
    });
    const double spread = (logged - lengths * logged.sum() / lengths.sum()).square().sum();
    if (spread <= 1e-12 * logged.square().sum() || !rewardsVary()) {
      return std::nullopt;
    }
    return 1 - (predicted - logged).square().sum() / spread;
  }

  [[nodiscard]] std::vector<TwinCheck::Stretch> examples() const {
    constexpr int draws = 64;
    const std::size_t longest = std::ranges::max(stretches_, {}, &Stretch::length).length;
    std::vector<Stretch> longOnes = stretches_;
    std::erase_if(longOnes, [&](const Stretch& each) { return 2 * each.length < longest; });
    std::vector<TwinCheck::Stretch> shown;
    for (const Stretch& stretch : evenlySpread(longOnes, 6)) {
      const auto size = static_cast<Eigen::Index>(rows_.batch().stateSize);
      Eigen::ArrayXXd logged(size, stretch.length + 1);
      TwinCheck::Stretch& own = shown.emplace_back();
      for (std::size_t step = 0; step <= stretch.length; ++step) {
        logged.col(static_cast<Eigen::Index>(step)) = loggedState(stretch, step);
      }
      for (std::size_t step = 0; step < stretch.length; ++step) {
        own.actions.push_back(rows_[stretch.first + step].action);
      }
      Eigen::ArrayXXd mean = Eigen::ArrayXXd::Zero(size, logged.cols());
      Eigen::ArrayXXd square = mean;
      RandomStream noise(streamOf(seed_, TwinPart::Check, stretch.first));
      for (int draw = 0; draw < draws; ++draw) {
        const Eigen::ArrayXXd gap =
            lastStates(replay(stretch, &noise).trajectory, logged.cols()) - logged;
        mean += gap / draws;
        square += gap.square() / draws;
      }
      own.logged = seriesOf(logged);
      own.predicted = seriesOf(logged + mean);
      own.reach = seriesOf(1.96 * (square - mean.square()).max(0).sqrt());
    }
    return shown;
  }

  [[nodiscard]] std::vector<TwinCheck::Response> responses() const {
    std::vector<Action> actions(rows_.batch().actions.size());
    std::iota(actions.begin(), actions.end(), 0);
    const Trajectory start(typicalVisit().state());
    std::vector<TwinCheck::Response> all;
    for (const Action action : evenlySpread(actions, 9)) {
      std::vector<Trajectory> members(Dynamics::members, start);
      // It goes as far as every member knows.
      for (bool known = true; known && members.front().actions.size() < longestStretch;) {
        for (int member = 0; member < Dynamics::members; ++member) {
          const Twin::Step step = twin_.step(member, members[member], action, nullptr);
          known = known && !step.outcome.terminal && !step.leftRange();
        }
      }
      const auto count = std::ssize(members.front().actions) + 1;
      Eigen::ArrayXXd mean =
          Eigen::ArrayXXd::Zero(static_cast<Eigen::Index>(start.stateSize), count);
      for (const Trajectory& member : members) {
        mean += lastStates(member, count) / Dynamics::members;
      }
      all.push_back({action, seriesOf(mean)});
    }
    return all;
  }

 private:
  struct Replay {
    Trajectory trajectory;
    double rewards = 0;  ///< Up to any end.
  };

  [[nodiscard]] Replay replay(const Stretch& stretch, RandomStream* noise) const {
    control_.poll();
    Replay replay{rows_.pastOf(stretch.first, twin_.dynamics().depth())};
    bool ended = false;
    for (std::size_t row = stretch.first; row < stretch.first + stretch.length; ++row) {
      const Twin::Step step =
          twin_.step(rows_.foldOf(row), replay.trajectory, rows_[row].action, noise);
      replay.rewards += ended ? 0 : step.outcome.reward;
      ended = ended || step.outcome.terminal;
    }
    return replay;
  }

  [[nodiscard]] Eigen::ArrayXd loggedState(const Stretch& stretch, std::size_t step) const {
    return arrayOf(rows_.batch().state(step == 0 ? rows_[stretch.first].state
                                                 : rows_[stretch.first + step - 1].next));
  }

  /// Other than at an end.
  [[nodiscard]] bool rewardsVary() const {
    const auto goingOn = rowsWhere(rows_, [&](std::size_t row) { return !rows_[row].terminal; });
    return goingOn.empty() || std::ranges::any_of(goingOn, [&](std::size_t row) {
             return rows_[row].reward != rows_[goingOn.front()].reward;
           });
  }

  /// The nearest to the mean.
  [[nodiscard]] const Trajectory& typicalVisit() const {
    const Encoding& encoding = twin_.dynamics().encoding();
    return *std::ranges::min_element(twin_.visits(), {}, [&](const Trajectory& visit) {
      Eigen::VectorXf features(encoding.stateSize());
      encoding.writeState(visit.state(), features.data());
      return features.squaredNorm();
    });
  }

  /// A column for each.
  static Eigen::ArrayXXd lastStates(const Trajectory& trajectory, Eigen::Index count) {
    return Eigen::Map<const Eigen::ArrayXXd>(
        trajectory.state(count - 1).data(), static_cast<Eigen::Index>(trajectory.stateSize), count);
  }

  static std::vector<TwinCheck::Series> seriesOf(const Eigen::ArrayXXd& states) {
    std::vector<TwinCheck::Series> series;
    for (const auto& value : states.rowwise()) {
      series.emplace_back(value.begin(), value.end());
    }
    return series;
  }

  const Twin& twin_;
  const Excerpt& rows_;
  int seed_;
  const RunControl& control_;
  std::vector<Stretch> stretches_;
};

}  // namespace

double TwinCheck::Error::skill() const {
  const double naive = std::min(unchanged, average);
  return naive > 0 ? 1 - std::pow(twin / naive, 2) : 0;
}

TwinCheck checkTwin(const Twin& twin, const Excerpt& rows, int seed, const RunControl& control) {
  const Checker checker(twin, rows, seed, control);
  TwinCheck check;
  check.depth = twin.dynamics().depth();
  check.stepsAhead = static_cast<int>(checker.stepsAhead());
  check.errors = checker.errors(check.stepsAhead);
  check.rewardFit = checker.rewardFit(check.stepsAhead);
  check.stretches = checker.examples();
  check.responses = checker.responses();
  // Not every value need be predictable: the weather is not.
  const double bestSkill = std::ranges::max(check.errors, {}, &TwinCheck::Error::skill).skill();
  check.passed = bestSkill >= 0.25 && check.rewardFit.value_or(1) >= 0.6;
  return check;
}

}  // namespace pfqi
