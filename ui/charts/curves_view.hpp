#pragma once

#include <optional>
#include <set>

#include <QTimer>
#include <QWidget>

#include "ui/charts/plot.hpp"

class QToolButton;

namespace pfqi {

class CurveChart;
class Legend;

/// A chart for each metric, under one legend and with one zoom. It draws one chart at a time, so
/// that the window keeps moving, and new points only a few times a second, to leave the processor
/// to the training.
class CurvesView : public QWidget {
  Q_OBJECT

 public:
  explicit CurvesView(QWidget* parent = nullptr);

  /// Starts afresh. `results` must live until the next call.
  void setResults(const Results& results);
  /// The results have new checkpoints of this arm.
  void refreshArm(int arm);
  void setRecommendedArm(int arm);
  /// Tells an empty chart whether points are on their way.
  void setTraining(bool training);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  struct Panel {
    CurveChart* chart = nullptr;
    std::vector<Curve> curves;  ///< One for each arm.
    std::set<int> staleArms;
    std::optional<Axis> zoomedValues;
  };

  void zoomTo(Range iterations);
  void turnWheel(double pivot, double scale, double shift);
  void resetZoom();
  void redrawAllNow();
  void redrawNext();
  void redraw(Metric metric);
  [[nodiscard]] QString emptyText(const Panel& panel) const;

  const Results* results_ = nullptr;
  bool training_ = false;
  Range allIterations_;
  Range iterations_;

  ByMetric<Panel> panels_;
  Legend* legend_;
  QToolButton* resetButton_;

  QTimer redrawTimer_;
  std::size_t nextChart_ = 0;
  std::size_t staleCharts_ = 0;   ///< How many, from the next one on, are out of date.
  std::size_t urgentCharts_ = 0;  ///< How many of those the user is waiting for.
};

}  // namespace pfqi
