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
  return best.provisional ? text
                          : fmt::format("The estimate has gone 90% of its way by iteration {}. {}",
                                        listed(settling, 5), text);
}

std::string baselineText(const Summary& summary) {
  const auto& earned = summary.arms[summary.recommendation->arm].values[Metric::ExpectedReturn];
  const BaselineSummary* best = bestBaseline(summary);
  if (!earned || best == nullptr) {
    return {};
  }
  const double noise = std::hypot(earned->ci95.value_or(0), best->expectedReturn.ci95.value_or(0));
  const bool beaten = best->expectedReturn.mean > earned->mean + noise &&
                      estimateText(best->expectedReturn) != estimateText(*earned);
  return fmt::format(" {} {}, {} {} for the baseline \"{}\".",
                     summary.recommendation->tied ? "The first earns" : "It earns",
                     estimateText(*earned), beaten ? "which is worse than" : "against",
                     estimateText(best->expectedReturn), best->name);
}

std::string pairText(const Summary& summary, const Results& results) {
  const std::optional<Pair>& pair = summary.recommendation->betterPair;
  if (!pair) {
    return {};
  }
  const Arm& arm = results.arms()[pair->arm];
  if (pair->executedAt == arm.persistence && summary.recommendation->betterArm) {
    return {};
  }
  const std::string earned = estimateText(summary.arms[pair->arm].returnsAt.at(pair->executedAt));
  return pair->executedAt == arm.persistence
             ? fmt::format(" In the simulator, {} earns more: {}.", arm.name, earned)
             : fmt::format(" Learning at {} and running at k' = {} earns more: {}.", arm.name,
                           pair->executedAt, earned);
}

std::string rivalText(const Summary& summary, const Results& results) {
  const std::optional<int>& arm = summary.recommendation->betterArm;
  if (!arm) {
    return {};
  }
  const bool compared = results.arms()[*arm].variant == mainVariant(results.experiment());
  return fmt::format(" {} {} earns {}.",
                     compared ? "Here B_k misleads: in the simulator," : "In this study,",
                     results.arms()[*arm].name,
                     estimateText(summary.arms[*arm].values[Metric::ExpectedReturn].value()));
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
             : choice + baselineText(summary) + rivalText(summary, results) +
                   pairText(summary, results);
}

std::string selectionLossText(const Summary& summary) {
  // Its interval shows only how the runs' choices vary, and none would read as certainty.
  Estimate loss = summary.selectionLoss.value();
  if (loss.ci95 <= 1e-9 * std::abs(loss.mean)) {
    loss.ci95.reset();
  }
  return fmt::format("Selection loss, the expected return given up by trusting B_k: {}.",
                     estimateText(loss));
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
