#include "ui/import/simulator_dialog.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QScreen>

#include "ui/document/job_progress.hpp"
#include "ui/document/preferences.hpp"
#include "ui/import/fmu_table.hpp"
#include "ui/import/formula_field.hpp"
#include "ui/viewer/scene_view.hpp"
#include "ui/widgets/text.hpp"
#include "ui/widgets/tool_button.hpp"

namespace pfqi {

SimulatorDialog::SimulatorDialog(std::span<const Task> tasks, const Experiment& draft,
                                 std::optional<Subject> ofResult, QWidget* parent)
    : ImportDialog(tasks,
                   draft.log.files.empty() ? tr("A Gymnasium environment, an FMU, or any program "
                                                "that speaks the workbench's protocol.")
                                           : tr("The simulator that will judge the policies of %1.")
                                                 .arg(filesText(draft.log.files)),
                   draft, parent),
      ofResult_(std::move(ofResult)),
      chooser_(this),
      kind_(new QComboBox),
      start_(new QPushButton(tr("Start It"))),
      variables_(new FmuTable),
      frame_(new SceneView),
      traces_(new SceneView) {
  setWindowTitle(tr("Your Simulator"));
  draft_.task = ownTaskName;
  if (draft_.simulator.python == SimulatorSource().python) {
    draft_.simulator.python = Preferences().value("python", "python3").toString().toStdString();
  }
  addFields();
  top_->addWidget(variables_);
  auto* pictures = new QVBoxLayout;
  frame_->setObjectName("test-frame");
  traces_->setObjectName("test-episode");
  pictures->addWidget(frame_, 2);
  pictures->addWidget(traces_, 3);
  middle_->insertLayout(1, pictures, 3);
  frame_->hide();

  connect(kind_, &QComboBox::currentIndexChanged, this, [this] {
    showKind();
    draftChanged();
  });
  connect(start_, &QPushButton::clicked, this, &SimulatorDialog::agree);
  connect(variables_, &FmuTable::edited, this, [this] {
    variables_->writeTo(draft_.simulator);
    draftChanged();
  });
  connect(this, &ImportDialog::imported, this, [this] {
    // One that a file has named must not become the user's own.
    if (!ofResult_) {
      Preferences().setValue("python", QString::fromStdString(draft_.simulator.python));
    }
  });
  showKind();
  resize(QSize(1120, 620).boundedTo(screen()->availableSize() - QSize(20, 40)));
}

void SimulatorDialog::addFields() {
  const SimulatorSource& source = draft_.simulator;
  kind_->setObjectName("simulator-kind");
  kind_->setAccessibleName(tr("The kind of simulator"));
  kind_->addItems({tr("A Gymnasium environment"), tr("An FMU"), tr("Any program")});
  kind_->setCurrentIndex(static_cast<int>(!source.command.empty() ? Kind::Command
                                          : !source.fmu.empty()   ? Kind::Fmu
                                                                  : Kind::Gymnasium));
  settings_->addWidget(kind_);
  addProgramField("gym", tr("CartPole-v1, or FILE.py:NAME"), tr("Python (*.py)"));
  addProgramField("gym-args", tr("For example: size=8, slippery=False"), {});
  addProgramField("fmu", {}, tr("FMU (*.fmu)"));
  addProgramField("simulator", tr("For example: python3 /home/me/tank.py"), {});
  addProgramField("python", {}, tr("Programs (*)"));
  start_->setObjectName("start");
  start_->setAutoDefault(false);
  start_->setToolTip(tr("Run it, and play a test episode."));
  settings_->addWidget(start_);
  settings_->addSpacing(6);
  addField(new FormulaField(findSetting("reward"),
                            tr("If it has none of its own: -abs(next(level) - 1)")),
           settings_);
  addField(new FormulaField(findSetting("ends"), tr("For example: next(level) > 2")), settings_);
  for (const std::string_view key :
       {"fmu-step", "action-bins", "action-levels", "simulator-timeout"}) {
    addField(makeSettingField(findSetting(key)), settings_);
  }
}

void SimulatorDialog::addProgramField(std::string_view key, const QString& example,
                                      const QString& filter) {
  auto* field = new FormulaField(findSetting(key), example);
  addField(field, settings_);
  if (filter.isEmpty()) {
    return;
  }
  QToolButton* browse = makeButton("browse", tr("Browse…"), tr("Choose the file."));
  field->addBeside(browse);
  connect(browse, &QToolButton::clicked, this, [this, key, filter] {
    chooser_.chooseToOpen(filter, [this, key](const std::vector<std::string>& paths) {
      enter(key, QString::fromStdString(paths.front()));
    });
  });
}

void SimulatorDialog::showKind() {
  const auto kind = static_cast<Kind>(kind_->currentIndex());
  for (SettingField* field : findChildren<SettingField*>()) {
    const std::string_view key = field->setting().key;
    field->setVisible(key.starts_with("gym")   ? kind == Kind::Gymnasium
                      : key.starts_with("fmu") ? kind == Kind::Fmu
                      : key == "simulator"     ? kind == Kind::Command
                                               : key != "python" || kind != Kind::Command);
  }
  variables_->setVisible(kind == Kind::Fmu && !tabulated_.empty());
}

Experiment SimulatorDialog::chosen() const {
  Experiment experiment = draft_;
  const Experiment untouched;
  for (const Setting& setting : settings()) {
    const auto* field = findChild<SettingField*>(displayText(setting.key));
    if (field != nullptr ? field->isHidden()
                         : setting.key.starts_with("fmu") &&
                               kind_->currentIndex() != static_cast<int>(Kind::Fmu)) {
      setting.assign(experiment, setting.text(untouched));
    }
  }
  return experiment;
}

void SimulatorDialog::agree() {
  agreed_ = chosen().simulator.programText();
  draftChanged();
}

void SimulatorDialog::dropReading() {
  ImportDialog::dropReading();
  start_->setEnabled(chosen().simulator.isNamed());
}

void SimulatorDialog::startReading() {
  const Experiment draft = chosen();
  const SimulatorSource& source = draft.simulator;
  start_->setEnabled(source.isNamed());
  start_->setText(source.programText() == agreed_ ? tr("Start It Again") : tr("Start It"));
  if (!source.isNamed() || source.programText() != agreed_) {
    const QString summary = !source.isNamed()
                                ? tr("Name your simulator on the left, and press Start It.")
                                : tr("Start It will run %1.\nThat can do anything that you can, so "
                                     "start only what you trust.")
                                      .arg(QString::fromStdString(source.programText()));
    showOutcome({{.summary = summary.toStdString()}});
    return;
  }
  progress_->run(
      tr("Starting the simulator"),
      [this, tasks = tasks_, draft, ofResult = ofResult_,
       tabulates = !source.fmu.empty() && source.fmu != tabulated_](JobControl& control) {
        Outcome outcome;
        if (tabulates) {
          outcome.variables = Session(draft.simulator).variables(control);
        }
        outcome.reading = read(tasks, draft, ofResult, control);
        return [this, outcome] { showOutcome(outcome); };
      });
}

ImportDialog::Reading SimulatorDialog::read(std::span<const Task> tasks, const Experiment& draft,
                                            const std::optional<Subject>& ofResult,
                                            JobControl& control) {
  Reading reading{.summary = tr("It is not ready yet.").toStdString()};
  try {
    const auto simulator = startSimulator(draft.simulator, draft.log, control);
    reading.summary = simulator->summaryText();
    reading.subject = ofResult ? ofResult->withSimulator(simulator)
                               : loadSubject(tasks, draft, control, simulator);
  } catch (const LogRefusal& refusal) {
    reading.obstacle = refusal.obstacle();
  } catch (const InputError& error) {
    reading.obstacle = {error.what()};
    // The bar has no room for a traceback.
    if (const std::size_t end = reading.obstacle.message.find('\n'); end != std::string::npos) {
      reading.summary = reading.obstacle.message.substr(end + 1);
      reading.obstacle.message.resize(end);
    }
  }
  return reading;
}

void SimulatorDialog::showOutcome(const Outcome& outcome) {
  if (outcome.variables) {
    tabulated_ = draft_.simulator.fmu;
    variables_->setVariables(*outcome.variables, draft_.simulator);
    showKind();
  }
  const OwnSimulator* own =
      outcome.reading.subject ? outcome.reading.subject->data().simulator.get() : nullptr;
  frame_->setVisible(own != nullptr && !own->frame.shapes.empty());
  frame_->setScene(own != nullptr ? own->frame : Scene());
  traces_->setScene(own != nullptr ? own->traces() : Scene());
  traces_->setBanner(own != nullptr ? QString() : tr("A test episode will show here"));
  endReading(outcome.reading);
}

}  // namespace pfqi
