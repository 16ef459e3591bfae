// The wording of a summary, which the window and the command line share.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/results/summary.hpp"

namespace pfqi {
namespace {

/// Formats a number as suits a quantity of this size: to three or four significant digits.
std::string numberText(double number, double size) {
  if (size == 0) {
    return "0";
  }
  const bool ordinary = size >= 1e-6 && size < 1e7;  // False for a NaN.
  if (!ordinary) {
    return fmt::format("{:.2e}", number);
  }
  const int exponent = static_cast<int>(std::floor(std::log10(size)));
  const int decimals = exponent >= 3 ? 0 : std::max(1, 2 - exponent);
  const bool roundsToZero = std::abs(number) < 0.5 * std::pow(10.0, -decimals);
  return fmt::format("{:.{}f}", roundsToZero ? 0.0 : number, decimals);
}

}  // namespace

std::string recommendationText(const Recommendation& recommendation, const Results& results,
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

std::string baselineText(const Summary& summary) {
  if (!summary.recommendation || summary.baselines.empty()) {
    return {};
  }
  const auto& earned = summary.arms[summary.recommendation->arm].values[Metric::ExpectedReturn];
  std::string text = earned ? " It earns " + estimateText(*earned) + '.' : "";
  for (const BaselineSummary& baseline : summary.baselines) {
    text += fmt::format(" {}: {}.", baseline.name, estimateText(baseline.expectedReturn));
  }
  const auto better = [&](const BaselineSummary& baseline) {
    return earned && baseline.expectedReturn.mean > earned->mean;
  };
  text += std::ranges::any_of(summary.baselines, better) ? " So a fixed policy does better." : "";
  return text;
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
