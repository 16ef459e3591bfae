#pragma once

#include <optional>
#include <vector>

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "core/run/learned_policy.hpp"
#include "core/task/task.hpp"
#include "ui/viewer/player.hpp"

class QComboBox;
class QGridLayout;
class QLabel;
class QToolButton;

namespace pfqi {

class PolicyPane;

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

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  QLayout* makeHeader();
  QLayout* makeTransport();
  void makePanes(const Player& player);
  void arrangePanes(int count);
  /// Changes the player, if there is one, and shows the outcome.
  template <class Change, class... Arguments>
  void apply(Change change, const Arguments&... arguments);
  void refresh();
  void tick();

  std::optional<Player> player_;
  QTimer frameTimer_;
  QElapsedTimer sinceFrame_;
  bool onScreen_ = false;  ///< Unlike isVisible(), false while the window is minimised.

  QLabel* hint_ = nullptr;
  QToolButton* addPane_ = nullptr;
  QToolButton* play_ = nullptr;
  QComboBox* speed_ = nullptr;
  std::vector<QWidget*> needPolicy_;  ///< Controls that do nothing until there is a policy.
  QGridLayout* grid_;
  std::vector<PolicyPane*> panes_;  ///< One for each possible lane; the spare ones are hidden.
  int columns_ = 0;
};

}  // namespace pfqi
