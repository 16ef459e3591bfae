#pragma once

#include <QAbstractScrollArea>

#include "core/log/examination.hpp"

namespace pfqi {

/// A log over time: a strip for each series, over one time axis. Only the strips scroll.
class SignalsView : public QAbstractScrollArea {
  Q_OBJECT

 public:
  SignalsView();

  void setSignals(Signals shown);
  /// The reward comes first, and then the actions.
  [[nodiscard]] const Signals& shown() const { return shown_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  [[nodiscard]] QRect stripsArea() const;
  [[nodiscard]] int stripHeight() const;
  [[nodiscard]] QColor cutColor() const;
  [[nodiscard]] QColor skipColor() const;
  void fitScrollBar();
  void paintStrip(QPainter& painter, const Signals::Series& series, const QRect& area) const;
  void paintMarks(QPainter& painter, const QRectF& area) const;
  void paintAxis(QPainter& painter, const QRect& area) const;
  void paintKey(QPainter& painter, const QRect& area) const;

  Signals shown_;
};

}  // namespace pfqi
