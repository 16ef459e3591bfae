#pragma once

#include <QWidget>

#include "core/log/examination.hpp"

namespace pfqi {

class Notice;

/// Says why the files cannot be used yet, with a button for each way out.
class ObstacleBar : public QWidget {
  Q_OBJECT

 public:
  ObstacleBar();

  /// One with no message hides it.
  void setObstacle(const Obstacle& obstacle);

 Q_SIGNALS:
  void answered(const pfqi::Obstacle::Answer& answer);

 private:
  Notice* message_;
  QWidget* answers_;
};

}  // namespace pfqi
