#pragma once

#include <span>
#include <vector>

#include "ui/viewer/lane_view.hpp"

namespace pfqi {

/// Q for each action at the latest decision; of many actions, the best few.
class QBars : public LaneView {
  Q_OBJECT

 public:
  QBars(const Player& player, int lane);

  [[nodiscard]] QSize minimumSizeHint() const override;

 protected:
  void paint(QPainter& painter, const Playback& playback) const override;
};

/// All the actions in their own order if they fit in `rows`, or else the best, from the top.
std::vector<Action> actionsToList(std::span<const double> values, int rows);
/// The best value in full, and any other as its distance below, however small that is.
QString qValueText(std::span<const double> values, Action action);

}  // namespace pfqi
