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
#include "core/log/log_task.hpp"
#include "ui/form/data_source.hpp"
#include "ui/form/option_sets_field.hpp"
#include "ui/form/persistence_field.hpp"
#include "ui/form/without_wheel.hpp"
#include "ui/theme/fonts.hpp"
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

Scene startingScene(const Task& task, const Experiment& experiment) {
  const auto simulator = task.makeSimulator(experiment);
  simulator->reset(RandomStream({.purpose = Purpose::Playback}));
  // A planning task's scene is a history, which starts out blank.
  for (int step = 0; task.makeModel && step < 20; ++step) {
    simulator->step(task.baselines.back().choose(simulator->state()));
  }
  return simulator->scene();
}

}  // namespace

ExperimentForm::ExperimentForm(std::span<const Task> tasks, QWidget* parent)
    : QScrollArea(parent),
      tasks_(tasks),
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
  setMinimumWidth(fontMetrics().horizontalAdvance('0') * 33 +
                  verticalScrollBar()->sizeHint().width());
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

  connect(taskBox_, &QComboBox::currentIndexChanged, this, [this] {
    algorithm_ = logChosen() ? Algorithm::Pfqi : task().usualAlgorithm();
    loadPreset();
  });
  connect(presetBox_, &QComboBox::currentIndexChanged, this, &ExperimentForm::loadPreset);
  connect(restore, &QToolButton::clicked, this, &ExperimentForm::loadPreset);
  connect(source_, &DataSource::loadAsked, this, &ExperimentForm::filesAsked);
  connect(source_, &DataSource::studiesAsked, this, &ExperimentForm::studiesAsked);
  connect(source_, &DataSource::reviewAsked, this,
          [this] { Q_EMIT reviewAsked(experiment_.value_or(preset())); });
  connect(source_, &DataSource::clearAsked, this,
          [this] { setExperiment(task().preset(preset().preset)); });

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

void ExperimentForm::setExperiment(const Experiment& experiment) {
  const QSignalBlocker taskBlocker(taskBox_);
  const QSignalBlocker presetBlocker(presetBox_);
  algorithm_ = experiment.algorithm;
  if (experiment.log) {
    offerLog(experiment);
  }
  taskBox_->setCurrentIndex(experiment.log ? taskBox_->count() - 1
                                           : taskBox_->findData(displayText(experiment.task)));
  presetBox_->setCurrentIndex(presetBox_->findData(static_cast<int>(experiment.preset)));
  if (task().takesPrices && !experiment.log) {
    prices_ = experiment;
  }
  picture_->setScene(startingScene(task(), preset()));
  source_->describe(task(), experiment);
  summary_->setText(displayText(task().summary));
  optionSets_->offer(task().optionSets);
  for (SettingField* field : fields_) {
    field->setText(displayText(field->setting().text(experiment)));
  }
  readFields();
}

void ExperimentForm::setStudy(Experiment experiment) {
  if (findTask(tasks_, experiment.task).takesPrices) {
    experiment.inputs() = prices_;
  }
  setExperiment(experiment);
  ensureWidgetVisible(taskBox_);
}

void ExperimentForm::offerLog(const Experiment& experiment) {
  log_ = experiment;
  logTask_ = taskOf(tasks_, experiment);
  taskBox_->removeItem(static_cast<int>(tasks_.size()));
  const int room = minimumWidth() * 2 / 3;
  taskBox_->addItem(
      fontMetrics().elidedText(titleText(logTask_, experiment), Qt::ElideMiddle, room));
}

void ExperimentForm::adopt(const Experiment& imported) {
  const Task importedTask = taskOf(tasks_, imported);
  const Experiment before = preset();
  Experiment experiment = presetFor(importedTask, before.preset, imported);
  // What the user changed stays, if it was for this task and the dialog had no say in it.
  for (const Setting& setting : settings()) {
    if (experiment_ && before.task == imported.task && !isAskedOnImport(setting, importedTask) &&
        setting.appliesTo(importedTask, experiment) &&
        setting.text(*experiment_) != setting.text(before)) {
      setting.assign(experiment, setting.text(*experiment_));
    }
  }
  setExperiment(experiment);
  ensureWidgetVisible(taskBox_);
}

QString ExperimentForm::invalidSetting() const {
  const auto invalid = std::ranges::find_if(
      fields_, [](const SettingField* field) { return !field->problem().isEmpty(); });
  return invalid == fields_.end() ? QString() : displayText((*invalid)->setting().label);
}

const Task& ExperimentForm::task() const {
  return logChosen() ? logTask_ : tasks_[taskBox_->currentIndex()];
}

bool ExperimentForm::logChosen() const {
  return taskBox_->currentIndex() == std::ssize(tasks_);
}

Experiment ExperimentForm::preset() const {
  Experiment draft = logChosen() ? log_ : task().takesPrices ? prices_ : Experiment();
  draft.algorithm = algorithm_;
  return presetFor(task(), static_cast<Preset>(presetBox_->currentData().toInt()), draft);
}

bool ExperimentForm::shows(const Setting& setting, const Experiment& experiment) const {
  return setting.key == "algorithm" ? task().makeModel && !logChosen()
                                    : setting.appliesTo(task(), experiment);
}

void ExperimentForm::loadPreset() {
  setExperiment(preset());
}

void ExperimentForm::takeEdit(const SettingField& field) {
  Experiment edited;
  edited.algorithm = algorithm_;
  if (field.setting().key == "algorithm") {
    field.setting().assign(edited, field.text().toStdString());
  }
  std::exchange(algorithm_, edited.algorithm) == edited.algorithm ? readFields() : loadPreset();
}

// A setting comes after those that decide whether it applies. A hidden one stays as the preset has
// it.
void ExperimentForm::readFields() {
  Experiment experiment = preset();
  std::map<std::string_view, std::string> problems;
  for (SettingField* field : fields_) {
    const bool applies = shows(field->setting(), experiment);
    field->setVisible(applies);
    try {
      if (applies) {
        field->setting().assign(experiment, field->text().toStdString());
      }
    } catch (const InputError& error) {
      problems.emplace(field->setting().key, error.what());
    }
  }
  // Limits that span settings are only judged on what the user really typed.
  if (problems.empty()) {
    for (const Problem& problem : validate(task(), experiment)) {
      problems.emplace(problem.key, problem.message);
    }
  }
  experiment_ = problems.empty() ? std::optional(experiment) : std::nullopt;

  for (SettingField* field : fields_) {
    field->setProblem(displayText(problems[field->setting().key]));
    if (!field->problem().isEmpty() && !field->setting().group.empty()) {
      advancedButton_->setChecked(true);
    }
  }
  for (const auto& [group, heading] : headings_) {
    heading->setVisible(std::ranges::any_of(fields_, [own = group](const SettingField* field) {
      return field->setting().group == own && !field->isHidden();
    }));
  }
  persistences_->setBaseHertz(task().controlHertz(experiment, 1));
  changedRow_->setVisible(experiment_ != preset());
  Q_EMIT changed();
}

}  // namespace pfqi
