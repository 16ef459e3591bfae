#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include <QTimer>
#include <QWidget>

#include "ui/charts/plot.hpp"

class QComboBox;
class QToolButton;

namespace pfqi {

class CurveChart;
class Legend;

/// Another experiment, whose curves are drawn with those on show.
struct Overlay {
  QString label;  ///< What sets it apart.
  std::shared_ptr<const Results> results;
};

/// Four charts of an experiment's learning, under one legend and with one zoom. It draws one chart
/// at a time, so that the window keeps moving, and new points only a few times a second, to leave
/// the processor to the training.
class CurvesView : public QWidget {
  Q_OBJECT

 public:
  explicit CurvesView(QWidget* parent = nullptr);

  /// Starts afresh.
  void setResults(const Problem& problem, std::shared_ptr<const Results> results);
  /// `ownLabel` sets the experiment on show apart from them.
  void setOverlays(const QString& ownLabel, std::vector<Overlay> overlays);
  /// The results have new checkpoints of this arm.
  void refreshArm(int arm);
  void setSummary(const Summary& summary);
  void setPolicy(const LearnedPolicy& policy);
  /// Tells an empty chart whether points are on their way.
  void setTraining(bool training);

 Q_SIGNALS:
  void pointClicked(int arm, int iteration);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  struct Panel {
    CurveChart* chart = nullptr;
    std::optional<Metric> metric;  ///< Without one, it shows V against the optimum.
    std::vector<Curve> curves;     ///< One for each arm.
    std::set<int> staleArms;
    std::optional<Axis> zoomedValues;
  };

  QLayout* makeHeader();
  [[nodiscard]] Effort effort() const;
  [[nodiscard]] Range wholeRange() const;
  void fillLegend();
  void startOver();
  void zoomTo(Range across);
  void turnWheel(double pivot, double scale, double shift);
  void resetZoom();
  void redrawSoon();
  void redrawAllNow();
  void redrawNext();
  void redraw(Panel& panel);
  [[nodiscard]] Figure curvesOf(Panel& panel) const;
  [[nodiscard]] QString emptyText(const Panel& panel) const;

  std::optional<Problem> problem_;
  std::shared_ptr<const Results> results_;
  Summary summary_;
  std::vector<LearnedPolicy> policies_;  ///< By arm, and only if a panel shows them.
  QStringList labels_;                   ///< Of this experiment, and then the overlays.
  std::vector<Overlay> overlays_;
  std::map<std::string, int> hues_;  ///< By the name of an arm, of any of them.
  bool training_ = false;
  std::optional<Range> zoom_;

  std::array<Panel, 4> panels_;
  Legend* legend_;
  QComboBox* variant_;
  QComboBox* effort_;
  QComboBox* spread_;
  QToolButton* resetButton_;

  QTimer redrawTimer_;
  std::size_t nextChart_ = 0;
  std::size_t staleCharts_ = 0;   ///< How many, from the next one on, are out of date.
  std::size_t urgentCharts_ = 0;  ///< How many of those the user is waiting for.
};

}  // namespace pfqi
