#include "ui/charts/curves_view.hpp"

#include <algorithm>
#include <cmath>

#include <QComboBox>
#include <QGridLayout>
#include <QToolButton>

#include "ui/charts/curve_chart.hpp"
#include "ui/charts/legend.hpp"
#include "ui/charts/no_simulator.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

using namespace std::chrono_literals;

constexpr auto calmInterval = 150ms;
constexpr auto urgentInterval = 4ms;
constexpr double narrowestView = 4;  ///< With less in view, ticks fall between iterations.

/// False for a range so narrow that its ticks would run out of digits.
bool isReadable(Range values) {
  return values.span() > 1e-9 * std::abs(values.high);
}

double furthestOf(const Results& results, Effort effort) {
  double furthest = 0;
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    const int last = results.arms()[arm].finalIteration;
    if (effort == Effort::Iterations) {
      furthest = std::max<double>(furthest, last);
    } else if (const auto& history = results.history(arm, 0); !history.empty()) {
      const auto& [iteration, latest] = *history.rbegin();
      const double pace =
          latest.values[Metric::SimulatorSteps].value_or(0) / std::max(iteration, 1);
      furthest = std::max(furthest, std::min(1.02 * pace * last, 1e30));
    }
  }
  return furthest;
}

}  // namespace

CurvesView::CurvesView(QWidget* parent)
    : QWidget(parent),
      legend_(new Legend),
      variant_(new QComboBox),
      effort_(new QComboBox),
      spread_(new QComboBox),
      resetButton_(new QToolButton) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(6, 6, 6, 6);
  grid->addLayout(makeHeader(), 0, 0, 1, 2);
  for (int place = 0; Panel & panel : panels_) {
    panel.chart = new CurveChart;
    grid->addWidget(panel.chart, 1 + place / 2, place % 2);
    ++place;
    connect(panel.chart, &CurveChart::zoomRequested, this,
            [this, &panel](Range across, std::optional<Axis> values) {
              if (values && isReadable(values->range)) {
                panel.zoomedValues = values;
              }
              zoomTo(across);
            });
    connect(panel.chart, &CurveChart::wheelTurned, this, &CurvesView::turnWheel);
    connect(panel.chart, &CurveChart::resetRequested, this, &CurvesView::resetZoom);
    connect(panel.chart, &CurveChart::pointClicked, this, &CurvesView::pointClicked);
  }
  for (const Panel& panel : panels_) {
    panel.chart->setPanels(
        {panels_[0].chart, panels_[1].chart, panels_[2].chart, panels_[3].chart});
  }
  redrawTimer_.setSingleShot(true);
  connect(&redrawTimer_, &QTimer::timeout, this, &CurvesView::redrawNext);
}

QLayout* CurvesView::makeHeader() {
  variant_->setObjectName("variant");
  variant_->setAccessibleName(tr("Part of the study"));
  variant_->setToolTip(tr("Which part of the study the curves are of."));
  variant_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  effort_->setObjectName("effort");
  effort_->setAccessibleName(tr("Horizontal axis"));
  effort_->setToolTip(tr("Options gain in iterations, and pay in steps of the simulator."));
  effort_->addItems({tr("By iteration"), tr("By steps")});
  spread_->setObjectName("spread");
  spread_->setAccessibleName(tr("What is drawn around the means"));
  spread_->setToolTip(
      plainToolTip(tr("Around each mean: the runs themselves as thin lines (the first ten), the "
                      "95% interval as a band, or nothing.")));
  spread_->addItems({tr("Runs"), tr("Bands"), tr("Means")});
  resetButton_->setObjectName("reset-zoom");
  resetButton_->setText(tr("Reset zoom"));
  resetButton_->setToolTip(tr("Scroll or drag a box on a chart to zoom; Shift and scroll to pan."));

  connect(variant_, &QComboBox::activated, this, &CurvesView::redrawAllNow);
  connect(spread_, &QComboBox::activated, this, &CurvesView::redrawAllNow);
  connect(effort_, &QComboBox::activated, this, &CurvesView::startOver);
  connect(resetButton_, &QToolButton::clicked, this, &CurvesView::resetZoom);
  connect(legend_, &Legend::shownChanged, this, &CurvesView::redrawAllNow);

  auto* header = new QHBoxLayout;
  header->addWidget(legend_, 1);
  for (QWidget* control :
       std::initializer_list<QWidget*>{variant_, effort_, spread_, resetButton_}) {
    header->addWidget(control, 0, Qt::AlignTop);
  }
  return header;
}

void CurvesView::setResults(const Problem& problem, std::shared_ptr<const Results> results) {
  problem_ = problem;
  results_ = std::move(results);
  summary_ = {};
  const Experiment& experiment = problem.experiment;
  for (std::size_t index = 0; index < panels_.size(); ++index) {
    panels_[index].metric = problem.metrics[index];
  }
  policies_.clear();
  if (valueFigure(problem, {})) {
    panels_.back().metric.reset();
    policies_.resize(results_->arms().size());
  }

  variant_->clear();
  for (const std::string& name : variantsOf(experiment)) {
    variant_->addItem(displayText(name));
  }
  variant_->setCurrentIndex(mainVariant(experiment));
  variant_->setVisible(experiment.collection.study != Study::None);
  effort_->setVisible(std::ranges::count(problem.metrics, Metric::SimulatorSteps) > 0);
  spread_->setCurrentIndex(
      static_cast<int>(experiment.runs <= fewRuns ? Spread::Runs : Spread::Bands));
  spread_->setVisible(experiment.runs > 1);
  legend_->clear();
  fillLegend();
  startOver();
}

void CurvesView::setOverlays(const QString& ownLabel, std::vector<Overlay> overlays) {
  QStringList labels{ownLabel};
  std::ranges::transform(overlays, std::back_inserter(labels), &Overlay::label);
  const bool same =
      std::ranges::equal(overlays, overlays_, {}, &Overlay::results, &Overlay::results);
  overlays_ = std::move(overlays);
  if (std::exchange(labels_, labels) != labels || !same) {
    fillLegend();
    redrawAllNow();
  } else if (!overlays_.empty()) {
    redrawSoon();
  }
}

void CurvesView::refreshArm(int arm) {
  for (Panel& panel : panels_) {
    panel.staleArms.insert(arm);
  }
  panels_[1].curves[arm].points.empty() ? redrawAllNow() : redrawSoon();
}

void CurvesView::setSummary(const Summary& summary) {
  summary_ = summary;
  const auto& advice = summary.advice;
  const bool advised = advice && advice->favoursChoice();
  legend_->setAdvised(advised ? &results_->arms()[advice->choice.arm] : nullptr);
}

void CurvesView::setPolicy(const LearnedPolicy& policy) {
  if (!policies_.empty()) {
    policies_[policy.arm] = policy;
    redrawSoon();
  }
}

void CurvesView::setTraining(bool training) {
  if (std::exchange(training_, training) != training) {
    redrawAllNow();
  }
}

void CurvesView::showEvent(QShowEvent* /*event*/) {
  redrawAllNow();
}

Effort CurvesView::effort() const {
  return effort_->isHidden() ? Effort::Iterations : static_cast<Effort>(effort_->currentIndex());
}

Range CurvesView::wholeRange() const {
  Range whole{0, std::max(narrowestView, furthestOf(*results_, effort()))};
  for (const Overlay& overlay : overlays_) {
    whole.high = std::max(whole.high, furthestOf(*overlay.results, effort()));
  }
  return whole;
}

void CurvesView::fillLegend() {
  std::vector<Arm> arms = results_->arms();
  for (const Overlay& overlay : overlays_) {
    std::ranges::copy(overlay.results->arms(), std::back_inserter(arms));
  }
  // Each experiment has chosen its hues alone, so two of them may have given one to different k.
  hues_.clear();
  std::set<int> taken;
  for (Arm& arm : arms) {
    if (!hues_.contains(arm.shortName)) {
      while (!taken.insert(arm.hue).second) {
        ++arm.hue;
      }
      hues_[arm.shortName] = arm.hue;
    }
    arm.hue = hues_.at(arm.shortName);
  }
  legend_->setEntries(arms, labels_);
  setSummary(summary_);
}

void CurvesView::startOver() {
  for (Panel& panel : panels_) {
    panel.curves.assign(results_->arms().size(), {});
    panel.staleArms.clear();
    for (int arm = 0; arm < std::ssize(results_->arms()); ++arm) {
      panel.staleArms.insert(arm);
    }
    // What is left of the last experiment must not be clicked.
    Figure empty = panel.metric ? learningFigure(*problem_, *panel.metric, effort(), {})
                                : valueFigure(*problem_, {}).value();
    empty.curves.clear();
    panel.chart->setPlot({std::move(empty)}, emptyText(panel));
  }
  resetZoom();
}

void CurvesView::zoomTo(Range across) {
  const Range whole = wholeRange();
  const double span = std::clamp(across.span(), narrowestView, whole.span());
  const double low = std::clamp(across.low, 0.0, whole.high - span);
  zoom_ = span < whole.span() ? std::optional(Range{low, low + span}) : std::nullopt;
  resetButton_->setEnabled(zoom_ || std::ranges::any_of(panels_, [](const Panel& panel) {
                             return panel.zoomedValues.has_value();
                           }));
  redrawAllNow();
}

void CurvesView::turnWheel(double pivot, double scale, double shift) {
  const Range now = zoom_.value_or(wholeRange());
  scale = std::max(scale, narrowestView / now.span());
  const double low = pivot + scale * (now.low - pivot) + shift * now.span();
  const Range wanted{low, low + scale * now.span()};
  if (scale > 1 && wanted.span() >= wholeRange().span()) {
    resetZoom();
  } else {
    zoomTo(wanted);
  }
}

void CurvesView::resetZoom() {
  for (Panel& panel : panels_) {
    panel.zoomedValues.reset();
  }
  zoomTo(wholeRange());
}

void CurvesView::redrawSoon() {
  staleCharts_ = panels_.size();
  if (!redrawTimer_.isActive()) {
    redrawTimer_.start(calmInterval);
  }
}

void CurvesView::redrawAllNow() {
  staleCharts_ = panels_.size();
  if (std::exchange(urgentCharts_, panels_.size()) == 0 || !redrawTimer_.isActive()) {
    redrawTimer_.start(urgentInterval);
  }
}

void CurvesView::redrawNext() {
  if (!isVisible() || !results_) {
    return;
  }
  redraw(panels_[nextChart_++ % panels_.size()]);
  urgentCharts_ -= urgentCharts_ > 0 ? 1 : 0;
  if (--staleCharts_ > 0) {
    redrawTimer_.start(urgentCharts_ > 0 ? urgentInterval : calmInterval);
  }
}

void CurvesView::redraw(Panel& panel) {
  if (!panel.metric) {
    Figure figure = valueFigure(*problem_, policies_).value();
    std::erase_if(figure.curves, [&](const Curve& curve) {
      return curve.arm >= 0 && !legend_->isShown(results_->arms()[curve.arm], 0);
    });
    panel.chart->setPlot(plotOf(std::move(figure)));
    return;
  }
  Plot plot{curvesOf(panel)};
  plot.spread = static_cast<Spread>(spread_->currentIndex());
  plot.x = {zoom_.value_or(wholeRange())};
  plot.y = panel.zoomedValues.value_or(fitValueAxis(plot, plot.x.range));
  panel.chart->setPlot(std::move(plot), emptyText(panel));
}

Figure CurvesView::curvesOf(Panel& panel) const {
  for (const int arm : std::exchange(panel.staleArms, {})) {
    panel.curves[arm] = learningCurve(*results_, arm, *panel.metric, effort());
  }
  Figure figure = learningFigure(*problem_, *panel.metric, effort(), summary_);
  const auto add = [&](Curve curve, const Arm& arm, int dash) {
    if (!curve.points.empty() && legend_->isShown(arm, dash)) {
      curve.name += overlays_.empty() ? "" : " (" + labels_[dash].toStdString() + ')';
      curve.arm = dash == 0 ? curve.arm : -1;
      curve.hue = hues_.at(arm.shortName);
      curve.dash = dash;
      figure.curves.push_back(std::move(curve));
    }
  };
  for (const Curve& curve : panel.curves) {
    if (const Arm& arm = results_->arms()[curve.arm]; arm.variant == variant_->currentIndex()) {
      add(curve, arm, 0);
    }
  }
  for (int dash = 1; const Overlay& overlay : overlays_) {
    const Results& other = *overlay.results;
    for (int arm = 0; arm < std::ssize(other.arms()); ++arm) {
      if (other.arms()[arm].variant == mainVariant(other.experiment())) {
        add(learningCurve(other, arm, *panel.metric, effort()), other.arms()[arm], dash);
      }
    }
    ++dash;
  }
  return figure;
}

QString CurvesView::emptyText(const Panel& panel) const {
  if (std::ranges::any_of(panel.curves, [](const Curve& curve) { return !curve.points.empty(); })) {
    return tr("Click a k above to show its curve.");
  }
  if (panel.metric == Metric::ExpectedReturn && !problem_->evaluator) {
    return noSimulatorText(*problem_);
  }
  return training_ ? tr("The first points are on their way…") : tr("Press Run to see it grow.");
}

}  // namespace pfqi
