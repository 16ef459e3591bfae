#include "ui/charts/curves_view.hpp"

#include <algorithm>
#include <cmath>

#include <QGridLayout>
#include <QToolButton>

#include "core/log/log_task.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/charts/legend.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

using namespace std::chrono_literals;

constexpr auto calmInterval = 150ms;
constexpr auto urgentInterval = 4ms;
constexpr double fewestIterations = 4;  ///< With fewer in view, ticks fall between iterations.

std::vector<CurvePoint> finitePoints(std::vector<CurvePoint> points) {
  std::erase_if(points, [](const CurvePoint& point) {
    return !std::isfinite(point.value.mean + point.value.ci95.value_or(0));
  });
  return points;
}

/// False for a range so narrow that its ticks would run out of digits.
bool isReadable(Range values) {
  return values.span() > 1e-9 * std::abs(values.high);
}

}  // namespace

CurvesView::CurvesView(QWidget* parent)
    : QWidget(parent), legend_(new Legend), resetButton_(new QToolButton) {
  resetButton_->setObjectName("reset-zoom");
  resetButton_->setText(tr("Reset zoom"));
  resetButton_->setToolTip(tr("Scroll or drag a box on a chart to zoom; Shift and scroll to pan."));
  resetButton_->setEnabled(false);
  resetButton_->hide();

  auto* header = new QHBoxLayout;
  header->addWidget(legend_, 1);
  header->addWidget(resetButton_, 0, Qt::AlignTop);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(6, 6, 6, 6);
  grid->addLayout(header, 0, 0, 1, 2);

  for (int place = 0; const MetricInfo& info : metrics) {
    Panel& panel = panels_[info.metric];
    panel.chart = new CurveChart(info);
    grid->addWidget(panel.chart, 1 + place / 2, place % 2);
    ++place;
    connect(panel.chart, &CurveChart::zoomRequested, this,
            [this, &panel](Range iterations, std::optional<Axis> values) {
              if (values && isReadable(values->range)) {
                panel.zoomedValues = values;
              }
              zoomTo(iterations);
            });
    connect(panel.chart, &CurveChart::wheelTurned, this, &CurvesView::turnWheel);
    connect(panel.chart, &CurveChart::resetRequested, this, &CurvesView::resetZoom);
    redraw(info.metric);
  }
  connect(resetButton_, &QToolButton::clicked, this, &CurvesView::resetZoom);
  connect(legend_, &Legend::shownArmsChanged, this, &CurvesView::redrawAllNow);
  redrawTimer_.setSingleShot(true);
  connect(&redrawTimer_, &QTimer::timeout, this, &CurvesView::redrawNext);
}

void CurvesView::setResults(const Results& results) {
  results_ = &results;
  legend_->setArms(results.arms());
  resetButton_->show();
  allIterations_ = {0, fewestIterations};
  std::vector<Curve> curves;
  std::set<int> arms;
  for (int arm = 0; const Arm& each : results.arms()) {
    allIterations_.high = std::max<double>(allIterations_.high, each.finalIteration);
    curves.push_back({arm, displayText(each.name), {}});
    arms.insert(arm++);
  }
  for (Panel& panel : panels_.values) {
    panel.curves = curves;
    panel.staleArms = arms;
  }
  resetZoom();
}

void CurvesView::refreshArm(int arm) {
  for (Panel& panel : panels_.values) {
    if (panel.curves[arm].points.empty()) {
      redrawAllNow();
    }
    panel.staleArms.insert(arm);
  }
  staleCharts_ = metrics.size();
  if (!redrawTimer_.isActive()) {
    redrawTimer_.start(calmInterval);
  }
}

void CurvesView::setRecommendedArm(int arm) {
  legend_->setRecommendedArm(arm);
}

void CurvesView::setTraining(bool training) {
  if (std::exchange(training_, training) != training) {
    redrawAllNow();
  }
}

void CurvesView::showEvent(QShowEvent* /*event*/) {
  redrawAllNow();
}

void CurvesView::zoomTo(Range iterations) {
  const double span = std::clamp(iterations.span(), fewestIterations, allIterations_.span());
  const double low = std::clamp(iterations.low, 0.0, allIterations_.high - span);
  iterations_ = {low, low + span};
  resetButton_->setEnabled(iterations_ != allIterations_ ||
                           std::ranges::any_of(panels_.values, [](const Panel& panel) {
                             return panel.zoomedValues.has_value();
                           }));
  redrawAllNow();
}

void CurvesView::turnWheel(double pivot, double scale, double shift) {
  scale = std::max(scale, fewestIterations / iterations_.span());
  const double low = pivot + scale * (iterations_.low - pivot) + shift * iterations_.span();
  const Range wanted{low, low + scale * iterations_.span()};
  if (scale > 1 && wanted.span() >= allIterations_.span()) {
    resetZoom();
  } else {
    zoomTo(wanted);
  }
}

void CurvesView::resetZoom() {
  for (Panel& panel : panels_.values) {
    panel.zoomedValues.reset();
  }
  zoomTo(allIterations_);
}

void CurvesView::redrawAllNow() {
  staleCharts_ = metrics.size();
  if (std::exchange(urgentCharts_, metrics.size()) == 0 || !redrawTimer_.isActive()) {
    redrawTimer_.start(urgentInterval);
  }
}

void CurvesView::redrawNext() {
  if (!isVisible()) {
    return;
  }
  redraw(metrics[nextChart_++ % metrics.size()].metric);
  urgentCharts_ -= urgentCharts_ > 0 ? 1 : 0;
  if (--staleCharts_ > 0) {
    redrawTimer_.start(urgentCharts_ > 0 ? urgentInterval : calmInterval);
  }
}

void CurvesView::redraw(Metric metric) {
  Panel& panel = panels_[metric];
  for (const int arm : std::exchange(panel.staleArms, {})) {
    panel.curves[arm].points = finitePoints(results_->curve(arm, metric));
  }
  Plot plot;
  std::ranges::copy_if(panel.curves, std::back_inserter(plot.curves), [this](const Curve& curve) {
    return !curve.points.empty() && legend_->isShown(curve.arm);
  });
  plot.x = {iterations_};
  plot.y = panel.zoomedValues.value_or(fitValueAxis(metric, plot.curves, iterations_));
  panel.chart->setPlot(std::move(plot), emptyText(panel));
}

QString CurvesView::emptyText(const Panel& panel) const {
  if (std::ranges::any_of(panel.curves, [](const Curve& curve) { return !curve.points.empty(); })) {
    return tr("Click a k above to show its curve.");
  }
  if (&panel == &panels_[Metric::ExpectedReturn] && results_ != nullptr &&
      results_->experiment().task == logTaskName) {
    return tr(
        "A log has no simulator, so this chart stays empty. If a built-in task fits the log, "
        "choose it under Review.");
  }
  return training_ ? tr("The first points are on their way…") : tr("Press Run to see it grow.");
}

}  // namespace pfqi
