// The wording of a summary, which the window and the command line share.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/results/summary.hpp"

namespace pfqi {
namespace {

/// Formats a number as suits a quantity of this size: to three or four significant digits.
std::string numberText(double number, double size) {
  if (size == 0) {
    return "0";
  }
  const bool ordinary = size >= 1e-6 && size < 1e10;  // False for a NaN.
  if (!ordinary) {
    return fmt::format("{:.2e}", number);
  }
  const int exponent = static_cast<int>(std::floor(std::log10(size)));
  const int decimals = exponent >= 3 ? 0 : std::max(1, 2 - exponent);
  const bool roundsToZero = std::abs(number) < 0.5 * std::pow(10.0, -decimals);
  return fmt::format("{:.{}f}", roundsToZero ? 0.0 : number, decimals);
}

std::string persistenceText(const Recommendation& recommendation, const Results& results,
                            const Task& task) {
  if (recommendation.tied) {
    return "No k is better than another: all have the same B_k.";
  }
  const Arm& arm = results.arms()[recommendation.arm];
  const auto hertz = task.controlHertz(results.experiment(), arm.persistence);
  std::string text =
      fmt::format("{}: {}{}. Highest B_k in {} of {} {}.",
                  recommendation.provisional ? "Recommended so far" : "Recommended", arm.name,
                  hertz ? " (" + frequencyText(*hertz) + ')' : "", recommendation.agreeingRuns,
                  recommendation.runs, recommendation.runs == 1 ? "run" : "runs");
  if (recommendation.provisional) {
    text += " This is provisional: training has not finished, and early on B_k favours a large k.";
  } else if (recommendation.unsettled) {
    text += " This is unsettled: the choice changed late in training, so try more iterations.";
  }
  return text;
}

/// The first iteration by which the estimate has gone nine tenths of the way to where it ends.
int settlingIteration(const Results& results, int arm) {
  const std::vector<CurvePoint> curve = results.curve(arm, Metric::EstimatedReturn);
  for (const CurvePoint& point : curve) {
    const double end = curve.back().value.mean;
    if (std::abs(point.value.mean - end) <= 0.1 * std::abs(results.experiment().startValue - end)) {
      return point.iteration;
    }
  }
  return 0;
}

std::string optionsText(const Summary& summary, const Results& results) {
  const Recommendation& best = *summary.recommendation;
  std::vector<std::string> equals;
  std::vector<std::string> settling;
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    const std::string& name = results.arms()[arm].name;
    settling.push_back(fmt::format("{} ({})", settlingIteration(results, arm), name));
    if (arm != best.arm && summary.arms[arm].amongBest) {
      equals.push_back(name);
    }
  }
  std::string text = fmt::format("Best return{}: {}", best.provisional ? " so far" : "",
                                 results.arms()[best.arm].name);
  text += equals.empty() ? "." : fmt::format(", within the noise of {}.", listed(equals, 4));
  return best.provisional
             ? text
             : fmt::format("Values settle by iteration {}. {}", listed(settling, 5), text);
}

std::string baselineText(const Summary& summary) {
  const auto& earned = summary.arms[summary.recommendation->arm].values[Metric::ExpectedReturn];
  if (!earned || summary.baselines.empty()) {
    return {};
  }
  const BaselineSummary& best =
      *std::ranges::max_element(summary.baselines, {}, [](const BaselineSummary& baseline) {
        return std::pair(!baseline.isHeld(), baseline.expectedReturn.mean);
      });
  const bool withinNoise = earned->ci95 && !differs(best.expectedReturn, *earned);
  const bool beaten = best.expectedReturn.mean > earned->mean && !withinNoise;
  return fmt::format(" {} {}. {}: {}{}.",
                     summary.recommendation->tied ? "The first earns" : "It earns",
                     estimateText(*earned), best.name, estimateText(best.expectedReturn),
                     beaten ? ", so a fixed policy does better" : "");
}

std::string pairText(const Summary& summary, const Results& results) {
  const std::optional<Pair>& pair = summary.recommendation->betterPair;
  if (!pair) {
    return {};
  }
  const Arm& arm = results.arms()[pair->arm];
  const std::string earned = estimateText(summary.arms[pair->arm].returnsAt.at(pair->executedAt));
  return pair->executedAt == arm.persistence
             ? fmt::format(" In the simulator, {} earns more: {}.", arm.name, earned)
             : fmt::format(" Learning at {} and running at k' = {} earns more: {}.", arm.name,
                           pair->executedAt, earned);
}

/// The best arm of a study, if it beats the recommended one beyond the noise.
std::string rivalText(const Summary& summary, const Results& results) {
  const auto returnOf = [](const ArmSummary& arm) {
    return arm.values[Metric::ExpectedReturn].value_or(Estimate{-HUGE_VAL});
  };
  const auto best = std::ranges::max_element(
      summary.arms, {}, [&](const ArmSummary& arm) { return returnOf(arm).mean; });
  return differs(returnOf(*best), returnOf(summary.arms[summary.recommendation->arm]))
             ? fmt::format(" The study's best is {}: {}.",
                           results.arms()[best - summary.arms.begin()].name,
                           estimateText(returnOf(*best)))
             : "";
}

}  // namespace

std::string uniformName(int persistence) {
  return persistence == 1 ? "Uniform policy" : fmt::format("Uniform policy, k = {}", persistence);
}

std::string verdictText(const Summary& summary, const Results& results, const Task& task) {
  const std::string choice = results.experiment().algorithm == Algorithm::Pfqi
                                 ? persistenceText(*summary.recommendation, results, task)
                                 : optionsText(summary, results);
  return summary.recommendation->provisional
             ? choice
             : choice + baselineText(summary) +
                   (results.experiment().study == Study::None ? pairText : rivalText)(summary,
                                                                                      results);
}

std::string frequencyText(double hertz) {
  if (const double minutes = 1 / (60 * hertz); std::abs(minutes / std::round(minutes) - 1) < 1e-9) {
    return fmt::format("every {:.0f} min", minutes);
  }
  return hertz >= 100 ? fmt::format("{:.0f} Hz", hertz) : fmt::format("{:.3g} Hz", hertz);
}

std::string estimateText(const Estimate& estimate) {
  const double size = std::max(std::abs(estimate.mean), estimate.ci95.value_or(0));
  std::string text = numberText(estimate.mean, size);
  if (estimate.ci95) {
    text += " ± " + numberText(*estimate.ci95, size);
  }
  return text;
}

}  // namespace pfqi
