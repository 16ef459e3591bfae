#pragma once

#include <QWidget>

#include "ui/viewer/pane_layout.hpp"
#include "ui/viewer/player.hpp"

class QBoxLayout;
class QComboBox;
class QLabel;
class QSpinBox;
class QToolButton;

namespace pfqi {

class ScoreLine;
class SceneView;

/// One lane of a player, which must outlive it: the choice of policy, and its episode.
class PolicyPane : public QWidget {
  Q_OBJECT

 public:
  PolicyPane(const Player& player, int lane, QWidget* parent);

  void arrange(const PaneLayout& layout, double aspect);
  /// Catches up with the player. Requires that the lane exists.
  void refresh();
  /// The same after time has passed, which leaves a lane that has ended as it was.
  void showFrame();

 Q_SIGNALS:
  void armChosen(int arm);
  void persistenceChosen(int persistence);
  void removalAsked();
  void pushed(pfqi::Point shove);

 private:
  QLayout* makeChoices();

  const Player& player_;
  int lane_;
  double shownTime_ = 0;
  int shownPersistence_ = 0;
  bool compact_ = false;

  QBoxLayout* header_;  ///< Of these two.
  QBoxLayout* first_;
  QBoxLayout* second_;
  QBoxLayout* body_;  ///< The picture and the details.
  QWidget* details_;
  QLabel* learnedLabel_;
  QLabel* runAtLabel_;
  QComboBox* learned_;
  QSpinBox* executed_;
  QLabel* frequency_;
  QToolButton* remove_;
  SceneView* scene_;
  ScoreLine* score_;
  QWidget* strip_;
  QWidget* values_;
};

}  // namespace pfqi
