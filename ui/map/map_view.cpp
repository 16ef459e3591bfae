#include "ui/map/map_view.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <QSlider>

#include "ui/form/without_wheel.hpp"
#include "ui/map/map_canvas.hpp"
#include "ui/viewer/viewer.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

QComboBox* makeBox(const char* name, const QString& description) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setAccessibleName(description);
  box->setToolTip(description);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  return box;
}

QStringList stateNamesOf(const Player& player) {
  QStringList names;
  std::ranges::transform(player.spaces().stateNames, std::back_inserter(names),
                         &QString::fromStdString);
  return names;
}

/// The positions of the lanes that play a learned policy. A baseline has no Q to map.
std::vector<int> learnedLanes(const Player& player) {
  std::vector<int> positions;
  for (int lane = 0; lane < std::ssize(player.lanes()); ++lane) {
    if (!player.lanes()[lane].isBaseline()) {
      positions.push_back(lane);
    }
  }
  return positions;
}

/// The lane that is mapped on this side, or else a new one, or else a baseline's.
int laneFor(const Player& player, int side) {
  const std::vector<int> learned = learnedLanes(player);
  const auto lanes = player.lanes();
  if (side < std::ssize(learned)) {
    return learned[side];
  }
  return static_cast<int>(std::ssize(lanes) < Player::maxLanes
                              ? std::ssize(lanes)
                              : std::ranges::find_if(lanes, &Playback::isBaseline) - lanes.begin());
}

}  // namespace

MapView::MapView(Viewer& viewer, QWidget* parent)
    : QWidget(parent),
      viewer_(viewer),
      choosers_(new QWidget),
      canvas_(new MapCanvas),
      sliders_(new QScrollArea),
      derivedNote_(makePlainLabel(
          tr("Derived values vary freely here, so many of these states cannot occur."))) {
  choosers_->setLayout(makeChoosers());
  sliders_->setWidgetResizable(true);
  sliders_->setFrameShape(QFrame::NoFrame);
  sliders_->setFocusPolicy(Qt::NoFocus);
  sliders_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 6, 6, 6);
  column->addWidget(choosers_);
  column->addWidget(canvas_, 1);
  column->addWidget(derivedNote_);
  column->addWidget(sliders_);

  connect(&viewer, &Viewer::problemChanged, this, &MapView::startOver);
  connect(&viewer, &Viewer::contestantsChanged, this, &MapView::listPolicies);
  connect(&viewer, &Viewer::lanesChanged, this, &MapView::refresh);
  connect(&viewer, &Viewer::frameShown, this, &MapView::showTrails);
  connect(canvas_, &MapCanvas::stateChosen, &viewer, &Viewer::startFrom);
}

QLayout* MapView::makeChoosers() {
  QComboBox* layer = makeBox("map-layer", tr("What the colours show"));
  layer->addItems({tr("Greedy action"), tr("Value"), tr("Action gap")});
  connect(layer, &QComboBox::currentIndexChanged, this,
          [this](int index) { canvas_->setLayer(static_cast<MapLayer>(index)); });
  auto* coverage = new QCheckBox(tr("Batch's states"));
  coverage->setToolTip(plainToolTip(
      tr("Dots where the batch has been, in these two variables. Elsewhere the map is a guess.")));
  coverage->setChecked(true);
  connect(coverage, &QCheckBox::toggled, canvas_, &MapCanvas::setCoverageShown);

  across_ = makeBox("map-across", tr("The variable from left to right"));
  up_ = makeBox("map-up", tr("The variable from bottom to top"));
  for (QComboBox* box : {across_, up_}) {
    connect(box, &QComboBox::activated, this, &MapView::chooseAxes);
  }
  arms_ = {makeBox("map-left", tr("The policy on the left")),
           makeBox("map-right", tr("The policy on the right"))};
  for (int side = 0; QComboBox * box : arms_) {
    connect(box, &QComboBox::activated, this, [this, side, box] {
      viewer_.setLaneArm(laneFor(*viewer_.player(), side), box->currentData().toInt());
    });
    box->setPlaceholderText(tr("none"));
    ++side;
  }

  auto* grid = new QGridLayout;
  grid->setContentsMargins({});
  const auto add = [&](const QString& label, QWidget* box, int row, int column) {
    grid->addWidget(new QLabel(label), row, column);
    grid->addWidget(box, row, column + 1);
    grid->setColumnStretch(column + 1, 1);
  };
  add(tr("Across"), across_, 0, 0);
  add(tr("Up"), up_, 0, 2);
  add(tr("Left"), arms_[0], 1, 0);
  add(tr("Right"), arms_[1], 1, 2);
  grid->addWidget(layer, 0, 4);
  grid->addWidget(coverage, 1, 4);
  return grid;
}

void MapView::showEvent(QShowEvent* /*event*/) {
  refresh();
}

void MapView::startOver() {
  surveying_.cancel();
  mapping_.cancel();
  surveyed_ = false;
  space_.reset();
  mapped_.clear();
  sliders_->hide();
  choosers_->setEnabled(false);
  canvas_->setMessage(
      tr("Press Run, and the policies are mapped here: what each state is worth, and what is done "
         "there. Where a start can be set, double-click a map to start from that state."));

  const Player& player = *viewer_.player();
  for (QComboBox* box : {across_, up_}) {
    box->clear();
    box->addItems(stateNamesOf(player));
  }
  up_->setCurrentIndex(std::min(1, up_->count() - 1));
  up_->setEnabled(up_->count() > 1);
  derivedNote_->setVisible(!player.problem().experiment.log.derive.empty());
}

void MapView::listPolicies() {
  const std::span<const Contestant> all = viewer_.player()->contestants();
  for (QComboBox* box : arms_) {
    box->clear();
    for (int position = 0; position < std::ssize(all); ++position) {
      if (!all[position].kind) {
        box->addItem(displayText(all[position].name), position);
      }
    }
  }
}

void MapView::refresh() {
  const Player* player = viewer_.player();
  if (!isVisible() || player == nullptr || !player->hasPolicy()) {
    return;
  }
  if (!std::exchange(surveyed_, true)) {
    survey();
  }
  const std::vector<int> lanes = learnedLanes(*player);
  Functions functions;
  for (std::size_t side = 0; side < sides; ++side) {
    const LearnedPolicy policy =
        side < lanes.size() ? player->lanes()[lanes[side]].policy() : LearnedPolicy{.arm = -1};
    arms_[side]->setCurrentIndex(arms_[side]->findData(policy.arm));
    if (policy.q && functions.size() == side) {
      functions.push_back(policy.q);
    }
  }
  if (lanes.empty()) {
    mapping_.cancel();
    mapped_.clear();
    canvas_->setMessage(tr("A baseline has no Q to map. Choose a learned policy above."));
  } else if (space_ && (functions != mapped_ || slice_ != mappedSlice_)) {
    evaluate(functions);
  }
  showTrails();
}

void MapView::survey() {
  canvas_->setMessage(tr("Going through the batch…"));
  const Player& player = *viewer_.player();
  std::shared_ptr<const QFunction> q;
  for (const Playback& lane : player.lanes()) {
    q = lane.policy().q && !player.playsSmallTree(lane) ? lane.policy().q : q;
  }
  surveying_.run(
      [this, problem = player.problem(), q](const RunControl& control) {
        const auto space = std::make_shared<const StateSpace>(stateSpaceOf(problem, control));
        return [this, space,
                axes = q ? std::optional(mostTelling(*q, *space, control)) : std::nullopt] {
          space_ = space;
          if (axes) {
            across_->setCurrentIndex(axes->first);
            up_->setCurrentIndex(axes->second);
          }
          slice_.cells.resize(space->ranges.size());
          std::ranges::transform(space->ranges, slice_.cells.begin(), &StateRange::typicalCell);
          choosers_->setEnabled(true);
          chooseAxes();
        };
      },
      [this](const QString& message) { canvas_->setMessage(message); });
}

void MapView::chooseAxes() {
  slice_.across = across_->currentIndex();
  slice_.up = up_->currentIndex();
  makeSliders();
  refresh();
}

void MapView::makeSliders() {
  constexpr int columns = 2;
  constexpr int rowsInView = 3;
  auto* content = new QWidget;
  auto* grid = new QGridLayout(content);
  grid->setContentsMargins({});
  int count = 0;
  for (int variable = 0; variable < std::ssize(slice_.cells); ++variable) {
    if (variable == slice_.across || variable == slice_.up) {
      continue;
    }
    const QString name = across_->itemText(variable);
    auto* slider = new WithoutWheel<QSlider>;
    slider->setObjectName(QString("slider%1").arg(variable));
    slider->setAccessibleName(name);
    slider->setOrientation(Qt::Horizontal);
    slider->setRange(0, space_->ranges[variable].cells - 1);
    slider->setValue(slice_.cells[variable]);
    QLabel* label = makePlainLabel();
    label->setWordWrap(false);
    label->setFixedWidth(
        std::min(fontMetrics().horizontalAdvance(name + " -0.000000"), width() * 3 / 10));
    const auto show = [label, name, range = space_->ranges[variable]](int cell) {
      const QString value = QString(" %1").arg(range.centreOf(cell), 0, 'g', 3);
      const QFontMetrics text = label->fontMetrics();
      label->setText(
          text.elidedText(name, Qt::ElideRight, label->width() - text.horizontalAdvance(value)) +
          value);
    };
    show(slider->value());
    connect(slider, &QSlider::valueChanged, this, [this, variable, show](int cell) {
      slice_.cells[variable] = cell;
      show(cell);
      refresh();
    });
    grid->addWidget(label, count / columns, 2 * (count % columns));
    grid->addWidget(slider, count / columns, 2 * (count % columns) + 1);
    ++count;
  }
  const int rows = (count + columns - 1) / columns;
  sliders_->setFixedHeight(content->sizeHint().height() * std::min(rows, rowsInView) /
                           std::max(rows, 1));
  sliders_->setWidget(content);
  sliders_->setVisible(count > 0);
}

void MapView::evaluate(const Functions& functions) {
  mapped_ = functions;
  mappedSlice_ = slice_;
  const Player& player = *viewer_.player();
  std::vector<PolicyMap> maps;
  const std::vector<int> lanes = learnedLanes(player);
  const QString title =
      player.problem().imagines() ? tr("%1, iteration %2, in the twin") : tr("%1, iteration %2");
  for (const int position : std::span(lanes).first(functions.size())) {
    const Playback& lane = player.lanes()[position];
    const Contestant& own = player.contestantIn(lane);
    const QString name = displayText(own.name);
    maps.push_back(
        {player.playsSmallTree(lane) ? name : title.arg(name).arg(lane.policy().iteration),
         own.hue});
    maps.back().ordered = !player.hasOptions() && player.spaces().actions.isOrdered();
    for (int choice = 0; choice < (player.hasOptions() ? std::ssize(lane.values())
                                                       : player.spaces().actions.size());
         ++choice) {
      maps.back().choices << player.choiceName(lane, choice);
    }
  }
  mapping_.run(
      [this, functions, maps, space = space_, slice = slice_](const RunControl& control) mutable {
        for (std::size_t side = 0; side < maps.size(); ++side) {
          maps[side].cells = evaluateSlice(*functions[side], *space, slice, control);
        }
        return [this, space, slice, maps] {
          canvas_->setMaps(space, slice, stateNamesOf(*viewer_.player()), maps);
          showTrails();
        };
      },
      [this](const QString& message) { canvas_->setMessage(message); });
}

void MapView::showTrails() {
  const Player& player = *viewer_.player();
  const std::vector<int> lanes = learnedLanes(player);
  for (std::size_t side = 0; isVisible() && side < lanes.size(); ++side) {
    canvas_->setTrail(side, player.lanes()[lanes[side]].trail());
  }
}

}  // namespace pfqi
