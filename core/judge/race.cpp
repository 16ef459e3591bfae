#include "core/judge/race.hpp"

#include <algorithm>
#include <set>

namespace pfqi {
namespace {

constexpr int fewestEpisodes = 8;

struct Standing {
  Choice choice;
  std::vector<double> returns;
  double mean = 0;
};

/// The best first, and among equals the slowest.
std::vector<Standing> rank(Scorer& scorer, std::span<const Choice> choices, const Starts& starts) {
  std::vector<Standing> standings;
  for (std::vector<double>& returns : scorer.returnsOf(choices, starts)) {
    const double mean = estimateMean(returns).mean;
    standings.push_back({choices[standings.size()], std::move(returns), mean});
  }
  std::ranges::stable_sort(standings, std::greater(), [](const Standing& each) {
    return std::pair(each.mean, each.choice.runAt);
  });
  return standings;
}

/// The better half goes on, and so does the best at each k', since a slow choice need not be among
/// the best to be advised. One that is clearly too far behind the leader does not.
std::vector<Choice> survivors(std::span<const Standing> standings, double tolerance) {
  const auto rivals = static_cast<int>(standings.size()) - 1;
  std::vector<Choice> left;
  std::set<int> rates;
  for (std::size_t place = 0; place < standings.size(); ++place) {
    const Standing& own = standings[place];
    const bool leadsItsRate = rates.insert(own.choice.runAt).second;
    const bool beaten =
        place > 0 &&
        isClearlyAbove(estimateLead(standings.front().returns, own.returns), tolerance, rivals);
    if (!beaten && (leadsItsRate || place < std::max<std::size_t>(4, standings.size() / 2))) {
      left.push_back(own.choice);
    }
  }
  return left;
}

struct Outcome {
  Choice winner;
  std::map<int, Choice> bestAtRate;
};

/// Successive halving (Karnin, Koren and Somekh, 2013): each round has twice the episodes.
Outcome race(Scorer& scorer, std::vector<Choice> choices, int episodes) {
  const Starts all = scorer.judge().startsFor(Purpose::Race, episodes);
  const std::vector<double> uniform = scorer.returnsOf(Baseline(), all);
  Outcome outcome;
  for (int count = std::max(fewestEpisodes, all.count / 8);; count *= 2) {
    Starts starts = all;
    starts.count = std::min(count, all.count);
    const std::vector<Standing> standings = rank(scorer, choices, starts);
    const double best = standings.front().mean;
    const double lead =
        estimateLead(standings.front().returns, std::span(uniform).first(starts.count)).mean;
    const double tolerance = tolerableLoss * std::max(lead, 0.0);
    for (std::size_t place = standings.size(); place-- > 0;) {
      outcome.bestAtRate[standings[place].choice.runAt] = standings[place].choice;
    }
    outcome.winner = standings.front().choice;
    for (const Standing& each : standings) {
      if (best - each.mean <= tolerance && each.choice.runAt > outcome.winner.runAt) {
        outcome.winner = each.choice;
      }
    }
    choices = survivors(standings, tolerance);
    if (starts.count == all.count || choices.size() == 1) {
      return outcome;
    }
  }
}

}  // namespace

Advice advise(Scorer& scorer, std::span<const Choice> candidates, int episodes) {
  const Outcome outcome = race(scorer, {candidates.begin(), candidates.end()}, episodes);
  Advice advice{.verdict = Verdict::Adopt, .judge = scorer.judge().kind, .choice = outcome.winner};

  // The winner's figure in the race is inflated by its having won.
  const Starts fresh = scorer.judge().startsFor(Purpose::Confirmation, episodes);
  std::vector<Choice> finalists;
  for (const auto& [runAt, choice] : outcome.bestAtRate) {
    finalists.push_back(choice);
  }
  for (const std::vector<double>& returns : scorer.returnsOf(finalists, fresh)) {
    advice.rates.push_back({finalists[advice.rates.size()], estimateMean(returns)});
  }
  const std::vector<double> own = scorer.returnsOf({&advice.choice, 1}, fresh).front();
  advice.earned = estimateMean(own);

  const std::vector<double> uniform = scorer.returnsOf(Baseline(), fresh);
  const double margin = scorer.judge().margin * std::max(estimateLead(own, uniform).mean, 0.0);
  // It has to pass every one of these tests, so their number calls for no correction.
  for (const auto& [baseline, policy] : scorer.judge().baselines) {
    const std::vector<double> returns =
        baseline == Baseline() ? uniform : scorer.returnsOf(baseline, fresh);
    advice.baselines.push_back({baseline, estimateMean(returns)});
    const Estimate lead = estimateLead(own, returns);
    if (baseline.persistence == 1 && (!isClearlyAbove(lead, 0) || lead.mean < margin)) {
      advice.verdict = Verdict::Keep;
    }
  }
  return advice;
}

bool endures(Judge judge, const Policy& policy, int runAt, const RunControl& control) {
  judge.environment.horizon *= 10;
  judge.environment.gamma = 1;
  const Starts starts = judge.startsFor(Purpose::Confirmation, 24);
  const std::vector<double> own = judge.play(policy, runAt, starts, control);
  return std::ranges::all_of(judge.baselines, [&](const auto& baseline) {
    return baseline.first.persistence > 1 ||
           estimateLead(own, judge.play(baseline.second, 1, starts, control)).mean > 0;
  });
}

}  // namespace pfqi
