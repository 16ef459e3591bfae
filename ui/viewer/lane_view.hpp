#pragma once

#include <algorithm>

#include <QPainter>
#include <QWidget>

#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/viewer/player.hpp"

namespace pfqi {

/// Two texts on one line. If they do not both fit, the right one is left out.
inline void drawRow(QPainter& painter, const QRectF& row, const QString& left,
                    const QString& right = {}) {
  const QFontMetricsF measure(painter.font());
  painter.drawText(row, Qt::AlignVCenter, measure.elidedText(left, Qt::ElideRight, row.width()));
  if (measure.horizontalAdvance(left + ' ' + right) <= row.width()) {
    painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, right);
  }
}

/// The width of the column of action names, the same in every view so that they line up.
inline int labelWidth(const ActionSet& actions, const QFontMetrics& measure, int room) {
  int widest = 0;
  for (Action action = 0; action < std::min(actions.size(), 9); ++action) {
    widest =
        std::max(widest, measure.horizontalAdvance(QString::fromStdString(actions.label(action))));
  }
  for (const std::string& control : actions.controlNames()) {
    widest = std::max(widest, measure.horizontalAdvance(QString::fromStdString(control)));
  }
  return std::min(widest + 6, room / 2);
}

/// The background of a bar.
inline QColor troughOf(const QPalette& palette) {
  return mix(palette.color(QPalette::Window), palette.color(QPalette::WindowText), 0.07);
}

/// A widget that paints something about one of a player's lanes, which must outlive it.
class LaneView : public QWidget {
 public:
  LaneView(const Player& player, int lane) : player_(player), lane_(lane) {}

 protected:
  virtual void paint(QPainter& painter, const Playback& playback) const = 0;

  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] int lineHeight() const { return QFontMetrics(captionFont(font())).height(); }
  [[nodiscard]] QColor textColor() const { return palette().color(QPalette::WindowText); }
  [[nodiscard]] QColor accentColor() const {
    return hueColor(player_.contestantIn(player_.lanes()[lane_]).hue, palette());
  }
  [[nodiscard]] QColor troughColor() const { return troughOf(palette()); }

 private:
  void paintEvent(QPaintEvent* /*event*/) final {
    if (lane_ < std::ssize(player_.lanes())) {
      QPainter painter(this);
      painter.setFont(captionFont(font()));
      painter.setPen(quietTextColor(palette()));
      paint(painter, player_.lanes()[lane_]);
    }
  }

  const Player& player_;
  int lane_;
};

}  // namespace pfqi
