#pragma once

#include "ui/viewer/lane_view.hpp"

namespace pfqi {

/// The latest steps, left to right: a bar for each hold, in its action's row, and a tick for each
/// decision. With several controls, each has a band of rows for its levels.
class ActionStrip : public LaneView {
  Q_OBJECT

 public:
  ActionStrip(const Player& player, int lane);

  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override;

 protected:
  void paint(QPainter& painter, const Playback& playback) const override;

 private:
  /// Returns the width that they take, which is none if they do not fit.
  int drawControlNames(QPainter& painter, const QRectF& strip) const;
};

}  // namespace pfqi
