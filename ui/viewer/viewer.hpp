#pragma once

#include <optional>
#include <vector>

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "core/results/learned_policy.hpp"
#include "core/results/results.hpp"
#include "ui/viewer/pane_layout.hpp"
#include "ui/viewer/player.hpp"

class QComboBox;
class QGridLayout;
class QLabel;
class QSlider;
class QToolButton;

namespace pfqi {

class PolicyPane;

/// Plays policies and baselines side by side from the same start, during training and after it.
class Viewer : public QWidget {
  Q_OBJECT

 public:
  explicit Viewer(QWidget* parent = nullptr);

  /// Drops all policies, and shows the task's start.
  void setProblem(const Problem& problem);
  /// A newer policy takes over at the next restart, or at once if nothing was playing.
  void setPolicy(const LearnedPolicy& policy);
  /// Until the user chooses for themselves, this plays beside the logged controller, or else the
  /// smallest k.
  void setAdvised(Choice advised);
  /// When training ends, its last policies take over at once.
  void setTraining(bool training);
  /// Offers the first run's checkpoints of this arm on the slider.
  void setCheckpoints(const Results& results, int arm);
  /// One of those that policiesWanted() asked for.
  void setEarlierPolicy(const LearnedPolicy& policy);

  // What the user asked to watch, elsewhere in the window.
  void showArm(int arm);
  void showChoice(Choice choice);
  /// As it was at this iteration; at 0, its newest.
  void showCheckpoint(int arm, int iteration);
  void showSmallTree(const std::shared_ptr<const RuleTree>& tree, Choice teacher);
  /// Adds the pane if it is missing.
  void setLaneArm(int lane, int arm);
  void startFrom(const std::vector<double>& state);

  /// Null before the first problem.
  [[nodiscard]] const Player* player() const { return player_ ? &*player_ : nullptr; }

 Q_SIGNALS:
  void problemChanged();
  /// Comes after problemChanged() too.
  void contestantsChanged();
  /// The lanes may have other policies.
  void lanesChanged();
  void frameShown();
  /// Only their arms and iterations are set.
  void policiesWanted(const std::vector<pfqi::LearnedPolicy>& wanted);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  QLayout* makeHeader();
  QLayout* makeTimeline();
  QLayout* makeTransport();
  void makePanes(const Player& player);
  void arrangePanes(int count);
  /// Changes the player, if there is one, and shows the outcome.
  template <class Change, class... Arguments>
  void apply(Change change, const Arguments&... arguments);
  [[nodiscard]] QString hint() const;
  void refresh();
  void refreshTimeline();
  void tick();

  bool training_ = false;
  std::optional<Player> player_;
  QTimer frameTimer_;
  QElapsedTimer sinceFrame_;
  bool onScreen_ = false;  ///< Unlike isVisible(), false while the window is minimised.

  QLabel* hint_ = nullptr;
  QToolButton* addPane_ = nullptr;
  QToolButton* play_ = nullptr;
  QToolButton* setStart_ = nullptr;
  QSlider* slider_ = nullptr;
  QLabel* iteration_ = nullptr;
  std::vector<std::pair<int, int>> asked_;  ///< The arms and iterations last wanted.
  QComboBox* speed_ = nullptr;
  std::vector<QWidget*> needPolicy_;  ///< Controls that do nothing until there is a policy.
  QWidget* stage_;
  QGridLayout* grid_;
  std::vector<PolicyPane*> panes_;  ///< One for each possible lane; the spare ones are hidden.
  double aspect_ = 1;               ///< The scene's width over its height.
  std::optional<PaneLayout> layout_;
};

}  // namespace pfqi
