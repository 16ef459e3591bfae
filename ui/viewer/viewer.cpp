#include "ui/viewer/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <utility>

#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include "ui/theme/text_size.hpp"
#include "ui/viewer/policy_pane.hpp"
#include "ui/viewer/start_dialog.hpp"
#include "ui/widgets/arrow_keys.hpp"
#include "ui/widgets/flow_layout.hpp"
#include "ui/widgets/tool_button.hpp"

namespace pfqi {
namespace {

constexpr std::chrono::milliseconds framePeriod(33);

}  // namespace

template <class Change, class... Arguments>
void Viewer::apply(Change change, const Arguments&... arguments) {
  if (player_) {
    std::invoke(change, *player_, arguments...);
    refresh();
  }
}

Viewer::Viewer(QWidget* parent)
    : QWidget(parent), stage_(new QWidget), grid_(new QGridLayout(stage_)) {
  setObjectName("viewer");
  setAccessibleName(tr("Policy viewer"));
  setFocusPolicy(Qt::StrongFocus);

  grid_->setSpacing(paneSpacing);
  grid_->setContentsMargins({});
  stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  stage_->setMinimumSize(200, 200);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 8, 8, 8);
  layout->addLayout(makeHeader());
  layout->addWidget(stage_, 1);
  layout->addLayout(makeTimeline());
  layout->addLayout(makeTransport());

  frameTimer_.setInterval(framePeriod);
  frameTimer_.setTimerType(Qt::PreciseTimer);
  connect(&frameTimer_, &QTimer::timeout, this, &Viewer::tick);
  followTextSize(this, [this] {
    if (player_) {
      makePanes(*player_);
    }
    refresh();
  });
}

void Viewer::setProblem(const Problem& problem) {
  const Player& player = player_.emplace(problem);
  makePanes(player);

  const QSignalBlocker notTheUser(speed_);
  speed_->clear();
  for (const double speed : player.speeds()) {
    speed_->addItem(player.countsSteps() ? tr("%1 steps/s").arg(speed)
                    : speed == 1         ? tr("Real time")
                                         : tr("%1× real time").arg(speed),
                    speed);
  }
  speed_->setCurrentIndex(speed_->findData(player.speed()));
  Q_EMIT problemChanged();
  Q_EMIT contestantsChanged();
  refresh();
}

void Viewer::setPolicy(const LearnedPolicy& policy) {
  apply(&Player::setPolicy, policy);
}

void Viewer::setAdvised(Choice advised) {
  apply(&Player::setAdvised, advised);
}

void Viewer::setTraining(bool training) {
  if (std::exchange(training_, training) && !training && player_->hasNews()) {
    apply(&Player::restart);
  }
  hint_->setText(hint());
}

void Viewer::setCheckpoints(const Results& results, int arm) {
  std::vector<int> iterations;
  for (const auto& [iteration, checkpoint] : results.history(arm, 0)) {
    iterations.push_back(iteration);
  }
  player_->setCheckpoints(arm, std::move(iterations));
  refreshTimeline();
}

void Viewer::setEarlierPolicy(const LearnedPolicy& policy) {
  apply(&Player::setEarlierPolicy, policy);
}

void Viewer::showArm(int arm) {
  showCheckpoint(arm, 0);
}

void Viewer::showChoice(Choice choice) {
  apply([=](Player& player) {
    player.setIteration({});
    player.show(choice);
  });
}

void Viewer::showCheckpoint(int arm, int iteration) {
  apply([=](Player& player) {
    player.showArm(arm);
    player.setIteration(iteration > 0 ? std::optional(iteration) : std::nullopt);
  });
}

void Viewer::showSmallTree(const std::shared_ptr<const RuleTree>& tree, Choice teacher) {
  apply([&](Player& player) {
    player.showSmallTree(tree, teacher);
    makePanes(player);
    Q_EMIT contestantsChanged();
  });
}

void Viewer::setLaneArm(int lane, int arm) {
  apply([=](Player& player) {
    if (lane == std::ssize(player.lanes())) {
      player.addLane();
    }
    player.setLaneArm(lane, arm);
  });
}

void Viewer::startFrom(const std::vector<double>& state) {
  apply(&Player::startFrom, state);
}

void Viewer::keyPressEvent(QKeyEvent* event) {
  if (const QPoint way = arrowStep(*event);
      !way.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    apply(&Player::push, Point{0.5 * way.x(), -0.5 * way.y()});
    return;
  }
  switch (event->key()) {
    case Qt::Key_Space:
      apply(&Player::togglePlaying);
      break;
    case Qt::Key_Right:
      apply(&Player::step, 1);
      break;
    case Qt::Key_Left:
      apply(&Player::step, -1);
      break;
    default:
      QWidget::keyPressEvent(event);
  }
}

void Viewer::resizeEvent(QResizeEvent* /*event*/) {
  refresh();
}

void Viewer::showEvent(QShowEvent* /*event*/) {
  onScreen_ = true;
  refresh();
}

void Viewer::hideEvent(QHideEvent* /*event*/) {
  onScreen_ = false;
  frameTimer_.stop();
}

QLayout* Viewer::makeHeader() {
  hint_ = new QLabel;
  hint_->setObjectName("viewerHint");
  hint_->setWordWrap(true);
  hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  addPane_ =
      makeButton("addPane", tr("Add pane"), tr("Watch one more policy from the same start."));
  connect(addPane_, &QToolButton::clicked, this, [this] { apply(&Player::addLane); });

  followTextSize(this, [this] { hint_->setMinimumHeight(2 * fontMetrics().height()); });

  auto* row = new QHBoxLayout;
  row->addWidget(hint_, 1);
  row->addWidget(addPane_);
  return row;
}

QLayout* Viewer::makeTimeline() {
  iteration_ = new QLabel;
  followTextSize(this, [this] {
    iteration_->setFixedWidth(fontMetrics().horizontalAdvance(tr("Iteration: latest")) + 6);
  });
  slider_ = new QSlider(Qt::Horizontal);
  slider_->setObjectName("iteration");
  slider_->setAccessibleName(tr("Iteration of the policies"));
  slider_->setToolTip(tr("Drag to watch the policies as they were earlier in training."));
  slider_->setPageStep(1);
  connect(slider_, &QSlider::valueChanged, this, [this](int position) {
    const std::vector<int> checkpoints = player_->checkpoints();
    const bool earlier = position + 1 < std::ssize(checkpoints);
    apply(&Player::setIteration, earlier ? std::optional(checkpoints[position]) : std::nullopt);
  });
  setStart_ =
      makeButton("setStart", tr("Set start…"), tr("Choose the state that every pane starts from."));
  connect(setStart_, &QToolButton::clicked, this, [this] {
    askForStart(
        this,
        player_->stage().kind == Stage::Kind::Twin
            ? tr("Every pane starts here, or as near as the twin's data reach, until New start.")
            : tr("Every pane starts here, or as near as the task allows, until New start. Angles "
                 "are in radians."),
        player_->spaces().stateNames, player_->replay(player_->lanes().front()).trail().front(),
        [this](const std::vector<double>& state) { startFrom(state); });
  });

  auto* row = new QHBoxLayout;
  row->addWidget(iteration_);
  row->addWidget(slider_, 1);
  row->addWidget(setStart_);
  return row;
}

QLayout* Viewer::makeTransport() {
  play_ = makeButton("playPause", tr("Pause"), tr("Play or pause (Space)."));
  play_->setMinimumWidth(play_->sizeHint().width());
  auto* step =
      makeButton("step", tr("Step"), tr("One step on (Right arrow). Left arrow goes back."));
  auto* restart =
      makeButton("restart", tr("Restart"), tr("The same start again, with the newest policies."));
  auto* newStart = makeButton("newStart", tr("New start"), tr("Play from another random start."));
  connect(play_, &QToolButton::clicked, this, [this] { apply(&Player::togglePlaying); });
  connect(step, &QToolButton::clicked, this, [this] { apply(&Player::step, 1); });
  connect(restart, &QToolButton::clicked, this, [this] { apply(&Player::restart); });
  connect(newStart, &QToolButton::clicked, this, [this] { apply(&Player::newStart); });

  speed_ = new QComboBox;
  speed_->setObjectName("speed");
  speed_->setAccessibleName(tr("Playback speed"));
  speed_->setToolTip(tr("Seconds of the task's time that pass in a second of yours."));
  speed_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  speed_->setMaxVisibleItems(16);
  connect(speed_, &QComboBox::currentIndexChanged, this,
          [this] { apply(&Player::setSpeed, speed_->currentData().toDouble()); });

  needPolicy_ = {play_, step, restart, newStart, speed_};
  auto* row = new FlowLayout(FlowLayout::Widths::Natural);
  for (QWidget* control : needPolicy_) {
    row->addWidget(control);
  }
  return row;
}

void Viewer::makePanes(const Player& player) {
  qDeleteAll(std::exchange(panes_, {}));
  for (int lane = 0; lane < Player::maxLanes; ++lane) {
    auto* pane = panes_.emplace_back(new PolicyPane(player, lane, stage_));
    connect(pane, &PolicyPane::armChosen, this,
            [this, lane](int arm) { apply(&Player::setLaneArm, lane, arm); });
    connect(pane, &PolicyPane::persistenceChosen, this, [this, lane](int persistence) {
      apply(&Player::setLanePersistence, lane, persistence);
    });
    connect(pane, &PolicyPane::pushed, this, [this](Point shove) { apply(&Player::push, shove); });
    connect(pane, &PolicyPane::removalAsked, this,
            [this, lane] { apply(&Player::removeLane, lane); });
  }
  const Scene scene = player.lanes().front().scene(0);
  const Point size = scene.view.high - scene.view.low;
  // A chart, or a simulator's own picture, is best a little wide.
  aspect_ = scene.stretches || player.lanes().front().tape()
                ? 1.2
                : std::clamp(size.x / size.y, 0.7, 2.0);
  layout_.reset();
}

void Viewer::arrangePanes(int count) {
  if (count == 0) {
    return;
  }
  const PaneLayout layout = bestLayout(stage_->size(), count, aspect_, fontMetrics().height());
  const bool moved = std::exchange(layout_, layout) != layout;
  for (int lane = 0; lane < std::ssize(panes_); ++lane) {
    if (moved) {
      grid_->removeWidget(panes_[lane]);
      grid_->addWidget(panes_[lane], lane / layout.columns, lane % layout.columns);
      panes_[lane]->arrange(layout, aspect_);
    }
    grid_->setColumnStretch(lane, lane < layout.columns ? 1 : 0);
    grid_->setRowStretch(lane, lane * layout.columns < count ? 1 : 0);
    panes_[lane]->setVisible(lane < count);
  }
}

QString Viewer::hint() const {
  if (player_ && player_->stage().kind == Stage::Kind::Absent) {
    return player_->problem().subject.awaitsSimulator()
               ? tr("Start its simulator, under Task, to play.")
               : tr("There is no simulator of this task to play in.");
  }
  if (!player_ || !player_->hasPolicy()) {
    return training_ ? tr("The first policies are on their way…")
                     : tr("Press Run, and the policies play here.");
  }
  if (!player_->awaited().empty()) {
    return tr("Learning the earlier policy again…");
  }
  if (player_->hasNews()) {
    return tr("Newer policies play after a restart.");
  }
  if (player_->stage().kind == Stage::Kind::Twin) {
    return tr("All play in the twin. Drag a picture or use Shift+arrows to push.");
  }
  return player_->stage().kind == Stage::Kind::Replay ? tr("The panes replay one logged episode.")
         : player_->canPush() ? tr("All start alike. Drag a picture or use Shift+arrows to push.")
                              : tr("Every pane plays from the same start.");
}

void Viewer::refresh() {
  const int lanes = player_ ? static_cast<int>(player_->lanes().size()) : 0;
  const bool hasPolicy = player_ && player_->hasPolicy();
  const bool playing = player_ && player_->playing();

  hint_->setText(hint());
  addPane_->setEnabled(player_ && lanes < Player::maxLanes);
  play_->setText(playing ? tr("Pause") : tr("Play"));
  play_->setAccessibleName(play_->text());
  for (QWidget* control : needPolicy_) {
    control->setEnabled(hasPolicy);
  }
  arrangePanes(lanes);
  for (int lane = 0; lane < lanes; ++lane) {
    panes_[lane]->refresh();
  }
  refreshTimeline();
  Q_EMIT lanesChanged();

  if (!(playing || (player_ && player_->waiting())) || !onScreen_) {
    frameTimer_.stop();
  } else if (!frameTimer_.isActive()) {
    sinceFrame_.start();
    frameTimer_.start();
  }
}

void Viewer::refreshTimeline() {
  const std::vector<int> checkpoints = player_ ? player_->checkpoints() : std::vector<int>();
  const std::optional<int> iteration = player_ ? player_->iteration() : std::nullopt;
  const QSignalBlocker notTheUser(slider_);
  slider_->setEnabled(checkpoints.size() > 1 && player_->hasPolicy());
  slider_->setRange(0, std::max(1, static_cast<int>(checkpoints.size()) - 1));
  slider_->setValue(iteration ? static_cast<int>(std::ranges::lower_bound(checkpoints, *iteration) -
                                                 checkpoints.begin())
                              : slider_->maximum());
  iteration_->setText(iteration ? tr("Iteration: %1").arg(*iteration) : tr("Iteration: latest"));
  setStart_->setEnabled(player_ && player_->canPush());

  const std::vector<LearnedPolicy> wanted =
      player_ ? player_->awaited() : std::vector<LearnedPolicy>();
  std::vector<std::pair<int, int>> asked(wanted.size());
  std::ranges::transform(wanted, asked.begin(), [](const LearnedPolicy& each) {
    return std::pair(each.arm, each.iteration);
  });
  if (std::exchange(asked_, asked) != asked && !wanted.empty()) {
    Q_EMIT policiesWanted(wanted);
  }
}

void Viewer::tick() {
  if (!player_) {
    return;
  }
  player_->advance(static_cast<double>(sinceFrame_.restart()) / 1000);
  if (player_->time() == 0 || !player_->playing()) {
    refresh();  // A restart can bring other arms and policies.
    return;
  }
  for (std::size_t lane = 0; lane < player_->lanes().size(); ++lane) {
    panes_[lane]->showFrame();
  }
  Q_EMIT frameShown();
}

}  // namespace pfqi
