#include "ui/viewer/policy_pane.hpp"

#include <algorithm>
#include <utility>

#include <QAbstractItemView>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include "core/results/number_text.hpp"
#include "ui/viewer/action_strip.hpp"
#include "ui/viewer/q_bars.hpp"
#include "ui/viewer/scene_view.hpp"
#include "ui/viewer/score_line.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

PolicyPane::PolicyPane(const Player& player, int lane, QWidget* parent)
    : QWidget(parent),
      player_(player),
      lane_(lane),
      header_(new QVBoxLayout),
      first_(new QHBoxLayout),
      second_(new QHBoxLayout),
      body_(new QVBoxLayout),
      details_(new QWidget),
      learnedLabel_(new QLabel(tr("Learned"))),
      runAtLabel_(new QLabel(tr("Run at"))),
      learned_(new QComboBox),
      executed_(new QSpinBox),
      frequency_(new QLabel),
      remove_(new QToolButton),
      scene_(new SceneView),
      score_(new ScoreLine(player, lane)),
      strip_(new ActionStrip(player, lane)),
      values_(new QBars(player, lane)) {
  setObjectName(QString("pane%1").arg(lane));
  setAccessibleName(tr("Policy %1").arg(lane + 1));
  scene_->setObjectName("scene");
  scene_->setMinimumHeight(64);
  scene_->setPushable(player.canPush());
  connect(scene_, &SceneView::pushed, this, &PolicyPane::pushed);

  auto* details = new QVBoxLayout(details_);
  details->setContentsMargins({});
  details->setSpacing(5);
  details->addWidget(score_);
  details->addWidget(strip_, 2);
  details->addWidget(values_, 2);
  details->addStretch();
  body_->addWidget(scene_, 5);
  body_->addWidget(details_, 2);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(5);
  layout->addLayout(makeChoices());
  layout->addLayout(body_, 1);
  layout->setSizeConstraint(QLayout::SetNoConstraint);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void PolicyPane::arrange(const PaneLayout& layout, double aspect) {
  const int line = fontMetrics().height();
  const bool beside = layout.shape == PaneShape::Beside;
  compact_ = layout.shape == PaneShape::Compact;
  const int width = layout.picture.width() + (beside ? detailsWidth(line) + paneSpacing : 0);
  const bool oneRow = compact_ || width >= wideHeader(line);
  header_->setDirection(oneRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  first_->removeWidget(remove_);
  second_->removeWidget(remove_);
  (oneRow ? second_ : first_)->addWidget(remove_);
  body_->setDirection(beside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  body_->setSpacing(beside ? paneSpacing : 5);
  details_->setMinimumWidth(beside ? detailsWidth(line) : 0);
  details_->setMaximumWidth(beside ? std::max(detailsWidth(line), width / 3) : QWIDGETSIZE_MAX);
  details_->setVisible(player_.stage().kind != Stage::Kind::Absent);
  values_->setVisible(!compact_);
  // A far taller picture would be mostly sky.
  scene_->setMaximumHeight(beside ? QWIDGETSIZE_MAX
                                  : std::max(64, static_cast<int>(1.35 * width / aspect)));
  // Options decide for themselves when they stop.
  runAtLabel_->setVisible(!compact_ && !player_.hasOptions());
  frequency_->setVisible(!compact_ && !player_.hasOptions());
  executed_->setVisible(!player_.hasOptions());
}

QLayout* PolicyPane::makeChoices() {
  learned_->setObjectName("learnedK");
  learned_->setAccessibleName(tr("Persistence that the policy was learned at"));
  learned_->setToolTip(
      tr("Which policy plays: the persistence k that it was learned at, or a baseline."));
  for (const Contestant& contestant : player_.contestants()) {
    learned_->addItem(QString::fromStdString(contestant.name));
  }
  learned_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  learned_->view()->setMinimumWidth(learned_->view()->sizeHintForColumn(0) + 30);
  connect(learned_, &QComboBox::currentIndexChanged, this, &PolicyPane::armChosen);

  executed_->setObjectName("executedK");
  executed_->setAccessibleName(tr("Persistence that the policy runs at"));
  executed_->setToolTip(tr("How many steps each action is held here. It can differ from k."));
  executed_->setPrefix(tr("k′ = "));
  executed_->setRange(1, 99'999);
  executed_->setKeyboardTracking(false);
  executed_->setFixedWidth(fontMetrics().horizontalAdvance(tr("k′ = ") + "000") + 26);
  connect(executed_, &QSpinBox::valueChanged, this, &PolicyPane::persistenceChosen);

  frequency_->setObjectName("frequency");
  frequency_->setToolTip(tr("Decisions in a second of the task's time."));
  frequency_->setIndent(2);

  remove_->setObjectName("removePane");
  remove_->setText("×");
  remove_->setAccessibleName(tr("Remove this pane"));
  remove_->setToolTip(remove_->accessibleName());
  remove_->setAutoRaise(true);
  connect(remove_, &QToolButton::clicked, this, &PolicyPane::removalAsked);

  header_->setSpacing(3);
  header_->addLayout(first_, 1);
  header_->addLayout(second_);
  runAtLabel_->setMinimumWidth(learnedLabel_->sizeHint().width());
  first_->addWidget(learnedLabel_);
  first_->addWidget(learned_, 1);
  first_->addWidget(remove_);
  second_->addWidget(runAtLabel_);
  second_->addWidget(executed_);
  second_->addWidget(frequency_, 1);
  return header_;
}

void PolicyPane::refresh() {
  const Playback& playback = player_.lanes()[lane_];
  const QSignalBlocker notTheUser(this);
  learned_->setCurrentIndex(playback.policy().arm);
  // Longer names than a k's need the room.
  const bool plainK = playback.policy().arm < std::ssize(player_.arms()) && !player_.hasOptions() &&
                      variantsOf(player_.problem().experiment).size() == 1;
  learnedLabel_->setVisible(plainK && !compact_);
  // Setting the same value again would wipe out what the user is typing.
  if (std::exchange(shownPersistence_, playback.persistence()) != playback.persistence()) {
    executed_->setValue(playback.persistence());
  }
  const double step = player_.spaces().stepSeconds;
  frequency_->setText(
      QString::fromStdString(step > 0 ? rateText(step, playback.persistence()) : ""));
  remove_->setEnabled(player_.lanes().size() > 1);
  scene_->setHue(player_.contestantIn(playback).hue);
  shownTime_ = -1;
  showFrame();
}

void PolicyPane::showFrame() {
  const Playback& playback = player_.lanes()[lane_];
  const double time = std::min<double>(player_.time(), playback.rollout().steps());
  if (std::exchange(shownTime_, time) == time) {
    return;
  }
  scene_->setScene(playback.scene(time, player_.lanes()));
  if (time == playback.rollout().steps() && !playback.ending().empty()) {
    scene_->setBanner(player_.stage().kind == Stage::Kind::Absent
                          ? QString::fromUtf8(playback.ending())
                          : QString());
    scene_->setAccessibleDescription(QString::fromUtf8(playback.ending()));
    if (playback.tape()) {
      scene_->setToolTip(plainToolTip(QString::fromStdString(playback.tape()->failure())));
    }
  } else if (!playback.holds().empty() && !playback.isBaseline() &&
             playback.policy().q->options()) {
    // A primitive action is over by the time that its outcome is drawn.
    const int choice = playback.holds().back().choice;
    scene_->setBanner(
        (choice < player_.spaces().actions.size() ? tr("Last action: %1") : tr("Running: %1"))
            .arg(player_.choiceName(playback, choice)));
  } else {
    scene_->setBanner({});
  }
  score_->setAccessibleDescription(score_->describe(playback));
  score_->update();
  strip_->update();
  values_->update();
}

}  // namespace pfqi
