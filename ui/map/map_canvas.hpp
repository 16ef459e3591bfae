#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include <QImage>

#include "core/explore/policy_slice.hpp"
#include "ui/charts/axis.hpp"
#include "ui/charts/chart.hpp"

namespace pfqi {

enum class MapLayer { Choice, Value, Gap };

/// One policy on a slice.
struct PolicyMap {
  QString title;
  int hue = 0;
  QStringList choices;
  std::vector<Assessment> cells;
  bool ordered = false;  ///< Its choices are the ascending levels of one number.
};

/// Paints policies side by side on one scale, under the batch's states and their own trajectories.
class MapCanvas : public Chart {
  Q_OBJECT

 public:
  using Trail = std::deque<std::vector<double>>;

  explicit MapCanvas(QWidget* parent = nullptr);

  void setMaps(std::shared_ptr<const StateSpace> space, Slice slice, QStringList stateNames,
               std::vector<PolicyMap> maps);
  /// In place of any maps.
  void setMessage(const QString& message);
  void setLayer(MapLayer layer);
  void setCoverageShown(bool shown);
  void setTrail(std::size_t map, const Trail& trail);

  [[nodiscard]] const std::vector<PolicyMap>& maps() const { return maps_; }
  [[nodiscard]] QRectF areaOf(std::size_t map) const;
  [[nodiscard]] bool hasFigure() const override { return !maps_.empty(); }
  [[nodiscard]] QSize minimumSizeHint() const override { return {300, 200}; }

 Q_SIGNALS:
  void stateChosen(const std::vector<double>& state);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  struct Spot {
    std::size_t map;
    int column;
    int row;
  };

  [[nodiscard]] Axis axisOf(int variable) const;
  [[nodiscard]] bool isLine() const { return slice_.across == slice_.up; }
  [[nodiscard]] QPointF fractionsOf(const std::vector<double>& state) const;
  [[nodiscard]] std::optional<Spot> spotAt(QPointF position) const;
  [[nodiscard]] double quantityOf(const Assessment& cell) const;
  [[nodiscard]] QColor colorOf(const QString& choice) const;
  void colour();
  void paintMap(QPainter& painter, std::size_t map) const;
  void paintCoverage(QPainter& painter, std::size_t map) const;
  void paintAxes(QPainter& painter, std::size_t map) const;
  void paintScale(QPainter& painter, const QRectF& strip) const;
  void paintChoices(QPainter& painter, const QRectF& strip) const;

  std::shared_ptr<const StateSpace> space_;
  Slice slice_;
  QStringList stateNames_;
  std::vector<PolicyMap> maps_;
  QString message_;
  MapLayer layer_ = MapLayer::Choice;
  bool coverageShown_ = true;

  std::vector<QImage> images_;     ///< A pixel for each cell.
  std::vector<QPolygonF> trails_;  ///< In fractions of the axes.
  Range scale_;
  QStringList commonChoices_;  ///< Those that have a colour of their own, in its order.
};

}  // namespace pfqi
