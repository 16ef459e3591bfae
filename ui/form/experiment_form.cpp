#include "ui/form/experiment_form.hpp"

#include <algorithm>
#include <map>

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>

#include "core/base/input_error.hpp"
#include "ui/form/data_source.hpp"
#include "ui/form/option_sets_field.hpp"
#include "ui/form/persistence_field.hpp"
#include "ui/form/without_wheel.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/viewer/scene_view.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

QLabel* makeHeading(std::string_view text) {
  QLabel* heading = makePlainLabel(displayText(text));
  heading->setFont(boldFont(heading->font()));
  heading->setContentsMargins(0, 6, 0, 0);
  return heading;
}

Scene startingScene(const Problem& problem) {
  if (problem.stage.environment.teams.make) {
    return problem.stage.poster;
  }
  const Task& task = problem.subject.task();
  const auto simulator = problem.stage.environment.makeSimulator();
  simulator->reset(RandomStream({.purpose = Purpose::Playback}));
  // A planning task's scene is a history, which starts out blank.
  for (int step = 0; task.makeModel && step < 20; ++step) {
    simulator->step(task.rules.back().choose(simulator->state()));
  }
  return simulator->scene();
}

}  // namespace

ExperimentForm::ExperimentForm(std::span<const Task> tasks, QWidget* parent)
    : QScrollArea(parent),
      tasks_(tasks),
      subjects_(tasks.begin(), tasks.end()),
      taskBox_(new WithoutWheel<QComboBox>),
      picture_(new SceneView),
      summary_(makePlainLabel()),
      source_(new DataSource),
      presetBox_(new WithoutWheel<QComboBox>),
      changedRow_(new QWidget),
      persistences_(new PersistenceField),
      optionSets_(new OptionSetsField),
      advancedButton_(new QToolButton) {
  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(0, 0, 4, 0);
  column->setSpacing(10);
  column->addLayout(makeChoosers());
  column->addLayout(makeFields());
  column->addStretch();

  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  followTextSize(this, [this] {
    setMinimumWidth(fontMetrics().horizontalAdvance('0') * 33 +
                    verticalScrollBar()->sizeHint().width());
  });
  loadPreset();
}

QLayout* ExperimentForm::makeChoosers() {
  taskBox_->setObjectName("task");
  taskBox_->setMaxVisibleItems(20);
  taskBox_->setSizeAdjustPolicy(
      QComboBox::AdjustToMinimumContentsLengthWithIcon);  // A log's name may be long.
  taskBox_->setToolTip(tr("The system to control."));
  for (const Task& each : tasks_) {
    taskBox_->addItem(displayText(each.title), displayText(each.name));
  }
  taskBox_->addItem(tr("Your simulator…"));
  picture_->setFixedHeight(120);

  presetBox_->setObjectName("preset");
  presetBox_->setToolTip(plainToolTip(tr(
      "Quick answers while you watch. For PFQI, Paper has the published settings, with 20 runs and "
      "every tree grown anew in each iteration, and takes far longer.")));
  presetBox_->addItem(tr("Quick"), static_cast<int>(Preset::Quick));
  presetBox_->addItem(tr("Paper"), static_cast<int>(Preset::Paper));

  auto* restore = new QToolButton;
  restore->setObjectName("restore-preset");
  restore->setText(tr("Restore"));
  restore->setToolTip(tr("Go back to the preset's values."));
  auto* changed = new QHBoxLayout(changedRow_);
  changed->setContentsMargins({});
  changed->addWidget(new QLabel(tr("changed")));
  changed->addWidget(restore);
  auto* presetRow = new QHBoxLayout;
  presetRow->addWidget(presetBox_, 1);
  presetRow->addWidget(changedRow_);

  connect(taskBox_, &QComboBox::currentIndexChanged, this, [this](int index) {
    // The last entry is a command, and no subject.
    if (index == std::ssize(subjects_)) {
      const QSignalBlocker notTheUser(taskBox_);
      taskBox_->setCurrentIndex(chosen_);
      Q_EMIT simulatorAsked();
      return;
    }
    chosen_ = index;
    algorithm_ = subject().algorithms().front();
    loadPreset();
  });
  connect(presetBox_, &QComboBox::currentIndexChanged, this, &ExperimentForm::loadPreset);
  connect(restore, &QToolButton::clicked, this, &ExperimentForm::loadPreset);
  connect(source_, &DataSource::loadAsked, this, &ExperimentForm::filesAsked);
  connect(source_, &DataSource::studiesAsked, this, &ExperimentForm::studiesAsked);
  connect(source_, &DataSource::reviewAsked, this,
          [this] { Q_EMIT reviewAsked(problem_ ? problem_->experiment : preset()); });
  connect(source_, &DataSource::startAsked, this, &ExperimentForm::startAsked);
  connect(source_, &DataSource::clearAsked, this, [this] {
    const Subject plain(findTask(tasks_, subject().task().name));
    setExperiment(plain, plain.preset(preset().preset));
  });

  auto* form = new QFormLayout;
  form->setSpacing(6);
  form->addRow(tr("&Task"), taskBox_);
  form->addRow(picture_);
  form->addRow(summary_);
  form->addRow(source_);
  presetBox_->setAccessibleName(tr("Preset"));
  form->addRow(tr("Preset"), presetRow);
  return form;
}

QLayout* ExperimentForm::makeFields() {
  auto* basic = new QVBoxLayout;
  auto* advanced = new QWidget;
  auto* groups = new QVBoxLayout(advanced);
  groups->setContentsMargins({});
  groups->setSpacing(4);

  std::string_view group;
  for (const Setting& setting : settings()) {
    if (setting.concernsFiles()) {
      continue;
    }
    SettingField* field = &setting == &persistences_->setting() ? persistences_
                          : &setting == &optionSets_->setting() ? optionSets_
                                                                : makeSettingField(setting);
    if (std::exchange(group, setting.group) != setting.group && !group.empty()) {
      groups->addWidget(headings_[group] = makeHeading(group));
    }
    (group.empty() ? basic : groups)->addWidget(field);
    connect(field, &SettingField::edited, this, [this, field] { takeEdit(*field); });
    fields_.push_back(field);
  }

  advancedButton_->setObjectName("advanced");
  advancedButton_->setText(tr("Advanced"));
  advancedButton_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  advancedButton_->setArrowType(Qt::RightArrow);
  advancedButton_->setAutoRaise(true);
  advancedButton_->setCheckable(true);
  advanced->hide();
  connect(advancedButton_, &QToolButton::toggled, this, [this, advanced](bool open) {
    advancedButton_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    advanced->setVisible(open);
  });
  basic->addWidget(advancedButton_);
  basic->addWidget(advanced);
  return basic;
}

void ExperimentForm::setExperiment(const Subject& subject, const Experiment& experiment) {
  const QSignalBlocker taskBlocker(taskBox_);
  const QSignalBlocker presetBlocker(presetBox_);
  algorithm_ = experiment.algorithm;
  chosen_ = offer(subject);
  taskBox_->setCurrentIndex(chosen_);
  presetBox_->setCurrentIndex(presetBox_->findData(static_cast<int>(experiment.preset)));
  picture_->setScene(startingScene(resolve(subject, preset())));
  source_->describe(subject, experiment);
  summary_->setText(displayText(subject.task().summary));
  optionSets_->offer(subject.task().optionSets);
  for (SettingField* field : fields_) {
    field->setText(displayText(field->setting().text(experiment)));
  }
  readFields();
}

void ExperimentForm::setStudy(Experiment experiment) {
  const Subject& subject = experiment.task == ownTaskName
                               ? this->subject()
                               : subjects_[taskBox_->findData(displayText(experiment.task))];
  experiment.trading.prices = subject.preset(experiment.preset).trading.prices;
  setExperiment(subject, experiment);
  ensureWidgetVisible(taskBox_);
}

int ExperimentForm::offer(const Subject& subject) {
  const int last = static_cast<int>(tasks_.size());
  int place = taskBox_->findData(displayText(subject.task().name));
  if (place < 0 || subject.data().log || !subject.task().makeSimulator) {
    place = last;
    const int room = minimumWidth() * 2 / 3;
    if (last < std::ssize(subjects_)) {
      taskBox_->removeItem(last);
    }
    taskBox_->insertItem(last, fontMetrics().elidedText(titleText(subject), Qt::ElideMiddle, room));
  }
  if (place < std::ssize(subjects_)) {
    subjects_[place] = subject;
  } else {
    subjects_.push_back(subject);
  }
  return place;
}

void ExperimentForm::adopt(const Subject& imported) {
  const Experiment before = preset();
  Experiment experiment = imported.preset(before.preset);
  // What the user changed stays, if it was for this task and the dialog had no say in it.
  for (const Setting& setting : settings()) {
    if (problem_ && before.task == experiment.task && !imported.asksOnImport(setting) &&
        imported.uses(setting, experiment) &&
        setting.text(problem_->experiment) != setting.text(before)) {
      setting.assign(experiment, setting.text(problem_->experiment));
    }
  }
  setExperiment(imported, experiment);
  ensureWidgetVisible(taskBox_);
}

QString ExperimentForm::invalidSetting() const {
  const auto invalid = std::ranges::find_if(
      fields_, [](const SettingField* field) { return !field->problem().isEmpty(); });
  return invalid == fields_.end() ? QString() : displayText((*invalid)->setting().label);
}

const Subject& ExperimentForm::subject() const {
  return subjects_[chosen_];
}

Experiment ExperimentForm::preset() const {
  return subject().preset(static_cast<Preset>(presetBox_->currentData().toInt()), algorithm_);
}

bool ExperimentForm::shows(const Setting& setting, const Experiment& experiment) const {
  return setting.key == "algorithm" ? subject().algorithms().size() > 1
                                    : subject().uses(setting, experiment);
}

void ExperimentForm::loadPreset() {
  setExperiment(subject(), preset());
}

void ExperimentForm::takeEdit(const SettingField& field) {
  Experiment edited;
  edited.algorithm = algorithm_;
  if (field.setting().key == "algorithm" && shows(field.setting(), edited)) {
    field.setting().assign(edited, field.text().toStdString());
  }
  std::exchange(algorithm_, edited.algorithm) == edited.algorithm ? readFields() : loadPreset();
}

// A setting comes after those that decide whether it applies. A hidden one stays as the preset has
// it.
void ExperimentForm::readFields() {
  Experiment experiment = preset();
  std::map<std::string_view, std::string> objections;
  for (SettingField* field : fields_) {
    const bool applies = shows(field->setting(), experiment);
    field->setVisible(applies);
    try {
      if (applies) {
        field->setting().assign(experiment, field->text().toStdString());
      }
    } catch (const InputError& error) {
      objections.emplace(field->setting().key, error.what());
    }
  }
  // Limits that span settings are only judged on what the user really typed.
  if (objections.empty()) {
    for (const Objection& objection : subject().objectionsTo(experiment)) {
      objections.emplace(objection.key, objection.message);
    }
  }
  problem_ = objections.empty() ? std::optional(resolve(subject(), experiment)) : std::nullopt;

  for (SettingField* field : fields_) {
    field->setProblem(displayText(objections[field->setting().key]));
    if (!field->problem().isEmpty() && !field->setting().group.empty()) {
      advancedButton_->setChecked(true);
    }
  }
  for (const auto& [group, heading] : headings_) {
    heading->setVisible(std::ranges::any_of(fields_, [own = group](const SettingField* field) {
      return field->setting().group == own && !field->isHidden();
    }));
  }
  persistences_->setStepSeconds(subject().spaces(experiment).stepSeconds);
  changedRow_->setVisible(!problem_ || experiment != preset());
  Q_EMIT changed();
}

}  // namespace pfqi
