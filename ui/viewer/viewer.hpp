#pragma once

#include <QWidget>

#include "core/run/learned_policy.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// Plays learned policies side by side from the same start, during training and after it.
class Viewer : public QWidget {
  Q_OBJECT

 public:
  explicit Viewer(QWidget* parent = nullptr);

  /// Drops all policies, and shows the task's start.
  void setExperiment(const Task& task, const Experiment& experiment);
  /// A newer policy takes over at the next restart, or at once if nothing was playing.
  void setPolicy(const LearnedPolicy& policy);
  /// Until the user chooses for themselves, this arm plays beside the smallest k.
  void setRecommendedArm(int arm);
  /// The user asked to watch this arm.
  void showArm(int arm);
};

}  // namespace pfqi
