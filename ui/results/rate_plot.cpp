#include "ui/results/rate_plot.hpp"

#include <QObject>

#include "core/results/number_text.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

QString advisedLabel(const Problem& problem, const Summary& summary) {
  const Advice& advice = summary.advice.value();
  const QString standing = summary.provisional                ? QObject::tr("Bₖ so far")
                           : advice.verdict == Verdict::Adopt ? QObject::tr("Advised")
                                                              : QObject::tr("Bₖ's choice");
  const double step = problem.spaces.stepSeconds;
  const QString rate = step > 0 ? displayText(rateText(step, advice.choice.runAt))
                                : QObject::tr("k′ = %1").arg(advice.choice.runAt);
  return QObject::tr("%1: %2\nearns %3, learned at k = %4")
      .arg(standing, rate, displayText(estimateText({advice.earned.value().mean})))
      .arg(problem.arms[advice.choice.arm].persistence);
}

}  // namespace

Plot ratePlot(const Problem& problem, const Summary& summary) {
  Plot plot = plotOf(rateFigure(problem, summary), Levels::All);
  const auto label = [&](const CurvePoint& point) {
    if (!point.choice) {
      return;  // The logged controller's.
    }
    const Choice choice = *point.choice;
    plot.choiceLabels[choice] = QObject::tr("Learned at %1, run at k′ = %2")
                                    .arg(displayText(problem.arms[choice.arm].name))
                                    .arg(choice.runAt);
  };
  for (const Curve& curve : plot.curves) {
    for (const CurvePoint& point : curve.points) {
      label(point);
    }
  }
  if (plot.advised) {
    label(*plot.advised);
    plot.advisedLabel = advisedLabel(problem, summary);
    plot.advisedHue = problem.arms[plot.advised->choice.value().arm].hue;
  }
  return plot;
}

}  // namespace pfqi
