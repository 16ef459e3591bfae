#pragma once

#include "ui/viewer/lane_view.hpp"

namespace pfqi {

/// What a strip shows.
struct StripMoment {
  const ActionSet& actions;
  std::span<const Playback> lanes;  ///< All that are on show, which share a scale.
  const Playback& lane;
  int hue = 0;
  double time = 0;
  int horizon = 0;
};

/// In the painter's font and pen, from its origin.
void paintActionStrip(QPainter& painter, QSize size, const StripMoment& moment,
                      const QPalette& palette);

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
};

}  // namespace pfqi
