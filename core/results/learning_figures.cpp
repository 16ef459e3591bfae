#include <algorithm>
#include <cmath>

#include "core/ofvi/option_q.hpp"
#include "core/results/figure.hpp"
#include "core/results/result_table.hpp"

namespace pfqi {

Figure learningFigure(const Problem& problem, Metric metric, Effort effort,
                      const Summary& summary) {
  const MetricInfo& info = infoOf(metric);
  Figure figure{.key = std::string(info.key),
                .title = std::string(info.title),
                .help = std::string(info.help),
                .xTitle = effort == Effort::Iterations ? "Iteration" : "Simulator steps",
                .yTitle = std::string(info.title),
                .metric = metric};
  const bool inTwin = problem.measuresInTwin() || (problem.awaitedTwins && !problem.evaluator);
  if (metric == Metric::ExpectedReturn && inTwin) {
    figure.title = figure.yTitle += " in the twin";
    figure.help = twinReturnHelp;
  } else if (metric != Metric::ExpectedReturn && problem.imagines()) {
    figure.help += " Here the batch is imagined in the twin.";
  }
  if (metric == Metric::ExpectedReturn || metric == Metric::PrimitiveReturn) {
    std::ranges::copy_if(
        summary.baselines, std::back_inserter(figure.levels),
        [](const BaselineEstimate& each) { return each.baseline.persistence == 1; });
  }
  return figure;
}

Curve learningCurve(const Results& results, int arm, Metric metric, Effort effort) {
  const Arm& own = results.arms()[arm];
  Curve curve{
      .name = own.shortName, .hue = own.hue, .points = results.curve(arm, metric), .arm = arm};
  if (effort == Effort::SimulatorSteps) {
    const std::vector<CurvePoint> steps = results.curve(arm, Metric::SimulatorSteps);
    curve.points.resize(std::min(curve.points.size(), steps.size()));
    for (std::size_t index = 0; index < curve.points.size(); ++index) {
      curve.points[index].x = steps[index].value.mean;
    }
    std::ranges::stable_sort(curve.points, {}, &CurvePoint::x);
  }
  std::erase_if(curve.points, [](const CurvePoint& point) {
    return !std::isfinite(point.x + point.value.mean + point.value.ci95.value_or(0));
  });
  constexpr int mostRuns = 10;
  for (int run = 0; run < std::min(results.experiment().runs, mostRuns); ++run) {
    std::vector<CurvePoint>& points = curve.runs.emplace_back();
    for (const auto& [iteration, checkpoint] : results.history(arm, run)) {
      const std::optional<double> x =
          effort == Effort::Iterations ? iteration : checkpoint.values[Metric::SimulatorSteps];
      if (const auto& value = checkpoint.values[metric]; x && value && std::isfinite(*x + *value)) {
        points.push_back({*x, {*value}, iteration});
      }
    }
  }
  return curve;
}

std::optional<Figure> valueFigure(const Problem& problem, std::span<const LearnedPolicy> policies) {
  const std::vector<KnownValue> known =
      problem.model ? problem.model->knownValues() : std::vector<KnownValue>();
  if (known.empty()) {
    return std::nullopt;
  }
  Figure figure{.key = "value",
                .title = "Value against the optimum",
                .help = "The first run's fitted value V of each state, beside the exact V*.",
                .xTitle = problem.spaces.stateNames.front(),
                .yTitle = "Value"};
  const auto add = [&](Curve curve, const auto& valueOf) {
    for (const KnownValue& each : known) {
      curve.points.push_back({each.state.front(), {valueOf(each)}});
    }
    figure.curves.push_back(std::move(curve));
  };
  const std::vector<Arm>& arms = problem.arms;
  for (const LearnedPolicy& policy : policies) {
    if (const auto* q = dynamic_cast<const OptionQ*>(policy.q.get())) {
      add({.name = arms[policy.arm].name, .hue = arms[policy.arm].hue, .arm = policy.arm},
          [&](const KnownValue& each) { return q->value(each.state); });
    }
  }
  add({.name = "V*", .dash = 1}, [](const KnownValue& each) { return each.value; });
  return figure;
}

}  // namespace pfqi
