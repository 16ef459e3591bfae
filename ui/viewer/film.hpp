#pragma once

#include <vector>

#include <QByteArray>
#include <QFont>
#include <QImage>
#include <QPalette>

#include "core/base/run_control.hpp"
#include "ui/viewer/player.hpp"

namespace pfqi {

/// A player's present episodes, side by side from their start, as an animated GIF. It owes nothing
/// more to the player once it is made, so another thread can shoot it.
class Film {
 public:
  static constexpr int longestSeconds = 20;

  Film(const Player& player, const QFont& font);

  /// At the player's speed, until every episode has ended or the time is up.
  QByteArray shoot(const RunControl& control);

 private:
  struct Caption {
    QString title;
    int hue;
  };

  QImage frameAt(double time);

  std::vector<Playback> lanes_;
  std::vector<Caption> captions_;  ///< By lane.
  ActionSet actions_;
  int horizon_;
  double stepsPerSecond_;
  QFont font_;
  QPalette palette_;
};

}  // namespace pfqi
