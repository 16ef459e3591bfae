#include <algorithm>
#include <iterator>

#include "core/results/figure.hpp"
#include "core/results/number_text.hpp"

namespace pfqi {

Figure rateFigure(const Problem& problem, const Summary& summary) {
  const bool timed = problem.spaces.stepSeconds > 0;
  Figure figure{
      .key = "rate",
      .title = "Return against control rate",
      .help =
          "What the first run's best policy earns at each rate. The advice is the slowest "
          "rate that gives up less than 1% of the best one's lead over the uniform "
          "policy, in a race. These returns are from fresh episodes, so a close race can look "
          "otherwise here.",
      .xTitle = timed ? "Control rate" : "Steps between decisions",
      .yTitle = "Return",
      .discrete = true};
  if (!summary.advice || summary.advice->rates.empty() || !problem.batches) {
    return figure;
  }
  const Advice& advice = *summary.advice;
  if (advice.judge == JudgeKind::Index) {
    figure.help =
        "What the first run's best policy earns at each rate, as a mean over the runs. The "
        "marked point is B_k's choice.";
  }
  const auto pointOf = [&](Choice choice, const Estimate& earned) {
    const double x = problem.spaces.hertzAt(choice.runAt).value_or(1.0 / choice.runAt);
    figure.xLabels[x] =
        timed ? rateText(problem.spaces.stepSeconds, choice.runAt) : std::to_string(choice.runAt);
    return CurvePoint{.x = x, .value = earned, .choice = choice};
  };
  Curve& learned = figure.curves.emplace_back(Curve{"Best learned policy", firstStudyHue});
  for (const auto& [choice, earned] : advice.rates) {
    learned.points.insert(learned.points.begin(), pointOf(choice, earned));
  }
  Curve controller{.name = Baseline{Baseline::Kind::Controller}.name(), .hue = secondStudyHue};
  for (const auto& [baseline, earned] : advice.baselines) {
    if (baseline.kind == Baseline::Kind::Controller) {
      CurvePoint point = pointOf({0, baseline.persistence}, earned);
      point.choice.reset();
      controller.points.insert(controller.points.begin(), point);
    }
  }
  const bool controllerHasCurve = controller.points.size() > 1;
  if (controllerHasCurve) {
    figure.curves.push_back(std::move(controller));
  }
  if (advice.judge == JudgeKind::Index ? problem.measuresInTwin()
                                       : advice.judge == JudgeKind::Twin) {
    figure.title += ", in the twin";
    figure.yTitle += " in the twin";
  }
  if (advice.earned && advice.favoursChoice()) {
    figure.advised = pointOf(advice.choice, *advice.earned);
  }
  std::ranges::copy_if(
      advice.baselines, std::back_inserter(figure.levels), [&](const BaselineEstimate& each) {
        return each.baseline.persistence == 1 &&
               !(controllerHasCurve && each.baseline.kind == Baseline::Kind::Controller);
      });
  return figure;
}

}  // namespace pfqi
