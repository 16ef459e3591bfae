#pragma once

#include "ui/viewer/lane_view.hpp"

namespace pfqi {

/// The running return, the step and the policy's iteration. Painted, since a label
/// would have the window laid out again on every frame.
class ScoreLine : public LaneView {
  Q_OBJECT

 public:
  ScoreLine(const Player& player, int lane);

  [[nodiscard]] QSize sizeHint() const override;
  /// All that it shows, as one text.
  [[nodiscard]] QString describe(const Playback& playback) const;

 protected:
  void paint(QPainter& painter, const Playback& playback) const override;
};

}  // namespace pfqi
