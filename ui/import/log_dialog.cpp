#include "ui/import/log_dialog.hpp"

#include <utility>

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QScreen>
#include <QScrollArea>
#include <QToolButton>

#include "core/base/text.hpp"
#include "core/log/read_log.hpp"
#include "ui/document/job_progress.hpp"
#include "ui/form/without_wheel.hpp"
#include "ui/import/formula_field.hpp"
#include "ui/import/goal_form.hpp"
#include "ui/import/role_table.hpp"
#include "ui/import/signals_view.hpp"
#include "ui/import/timing_form.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

/// The settings that a table depends on.
LogSource tablePart(const LogSource& source) {
  return {.files = source.files, .dateOrder = source.dateOrder, .timeZone = source.timeZone};
}

/// Where to click next, if what stands in the way is only that the user has yet to say something.
QString nextStep(const Examination& examined, const LogSource& source) {
  const std::string setting = examined.obstacle ? examined.obstacle->setting : std::string();
  if (setting == "columns" && examined.preview.columnsOf(Role::TakenAction).empty()) {
    return LogDialog::tr(
        "\nNext: over the column that the controller sets, choose the role action.");
  }
  if (setting == "reward" && source.reward.empty()) {
    return LogDialog::tr("\nNext: under Goal, say what to keep near what. That writes the reward.");
  }
  return {};
}

QLabel* makeHeading(const QString& text) {
  QLabel* heading = makePlainLabel(text);
  heading->setFont(boldFont(heading->font()));
  return heading;
}

}  // namespace

LogDialog::LogDialog(std::span<const Task> tasks, const Experiment& draft, QWidget* parent)
    : ImportDialog(tasks, filesText(draft.log.files), draft, parent),
      roles_(new RoleTable),
      signals_(new SignalsView),
      goal_(new GoalForm),
      timing_(new TimingForm),
      more_(new QToolButton) {
  setWindowTitle(tr("Log"));
  top_->addWidget(roles_);
  middle_->insertWidget(1, signals_, 5);
  connect(roles_, &RoleTable::chosen, this, [this](std::size_t column) {
    draft_.log.columns = roles_->withChoice(draft_.log.columns, column);
    draftChanged();
  });
  addGoal();
  addSettings();
  resize(QSize(1300, 700).boundedTo(screen()->availableSize() - QSize(20, 40)));
}

void LogDialog::addGoal() {
  settings_->addWidget(makeHeading(tr("Goal")));
  settings_->addWidget(goal_);
  connect(goal_, &GoalForm::edited, this, &LogDialog::takeGoal);
  const auto add = [this](std::string_view key, const QString& example) {
    return addField(new FormulaField(findSetting(key), example), settings_);
  };
  connect(add("reward", tr("A formula, unless a column has the role reward")),
          &SettingField::edited, this, [this] { goalShown_ = false; });
  add("derive", tr("For example: change = level - prev(level)"));
  add("ends", tr("For example: next(level) > 100"));
}

void LogDialog::addSettings() {
  settings_->addSpacing(4);
  settings_->addWidget(makeHeading(tr("Actions and time")));
  addField(makeSettingField(findSetting("action-bins")), settings_);
  addField(makeSettingField(findSetting("action-levels")), settings_);
  settings_->addWidget(timing_);
  for (SettingField* field : timing_->fields()) {
    addField(field, timing_->column());
  }

  auto* rare = new QWidget;
  auto* column = new QVBoxLayout(rare);
  column->setContentsMargins({});
  for (const std::string_view key :
       {"resample", "unmarked-ends", "episode-length", "date-order", "time-zone"}) {
    addField(makeSettingField(findSetting(key)), column);
  }
  column->addLayout(makeSimulators());
  rare->hide();

  more_->setObjectName("more");
  more_->setText(tr("More: resampling, episodes, dates, simulator"));
  more_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  more_->setArrowType(Qt::RightArrow);
  more_->setAutoRaise(true);
  more_->setCheckable(true);
  connect(more_, &QToolButton::toggled, this, [this, rare](bool open) {
    more_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    rare->setVisible(open);
    // The column has its new height only once it has been laid out.
    QTimer::singleShot(50, this, [this, rare] { side_->ensureWidgetVisible(rare, 0, 0); });
  });
  settings_->addWidget(more_);
  settings_->addWidget(rare);
}

QLayout* LogDialog::makeSimulators() {
  auto* box = new WithoutWheel<QComboBox>;
  box->setObjectName("simulator");
  box->setAccessibleName(tr("Simulator"));
  box->setToolTip(
      plainToolTip(tr("A built-in task, or a simulator of your own, with the same state and "
                      "actions can score the policies. "
                      "With none, a twin that is learned from the log does.")));
  box->addItem(tr("None"), displayText(logTaskName));
  for (const Task& task : tasks_) {
    box->addItem(displayText(task.title), displayText(task.name));
  }
  box->addItem(tr("Your simulator…"), displayText(ownTaskName));
  box->setMaxVisibleItems(box->count());
  box->setFixedWidth(fontMetrics().horizontalAdvance('0') * 19);
  box->setCurrentIndex(box->findData(displayText(draft_.task)));
  // A task brings its own discount and time step.
  timing_->setVisible(box->currentIndex() == 0);
  connect(box, &QComboBox::currentIndexChanged, this, [this, box] {
    draft_.task = box->currentData().toString().toStdString();
    timing_->setVisible(box->currentIndex() == 0);
    draftChanged();
  });
  auto* row = new QHBoxLayout;
  row->addWidget(new QLabel(tr("Simulator")), 1);
  row->addWidget(box);
  return row;
}

void LogDialog::takeGoal() {
  enter("derive", goal_->withError(findChild<SettingField*>("derive")->text()));
  enter("reward", goal_->reward());
}

void LogDialog::assign(const SettingField& field) {
  if (timing_->leavesToTheLog(field, draft_)) {
    return;
  }
  const std::string derived = draft_.log.derive;
  ImportDialog::assign(field);
  draft_.log.columns = withoutLostColumns(draft_.log.columns, derived, draft_.log.derive);
}

// Typing does not start a long file over.
void LogDialog::dropReading() {
  if (table_ || tableSource_ != tablePart(draft_.log)) {
    progress_->cancel();
    tableSource_ = table_ ? tableSource_ : std::nullopt;
  }
}

void LogDialog::readingFailed(const Reading& reading) {
  if (!table_) {
    tableSource_.reset();
  }
  endReading(reading);
}

void LogDialog::startReading() {
  if (const LogSource source = tablePart(draft_.log); tableSource_ != source) {
    tableSource_ = source;
    table_.reset();
    progress_->run(tr("Reading"), [this, source](JobControl& control) -> BackgroundJobs::Answer {
      try {
        return [this, table = std::make_shared<const Table>(readLogTable(source, control))] {
          table_ = table;
          startReading();
        };
      } catch (const LogRefusal& refusal) {
        return [this, obstacle = refusal.obstacle()] { readingFailed({.obstacle = obstacle}); };
      }
    });
  } else if (table_) {
    progress_->run(tr("Examining"), [this, tasks = tasks_, table = table_,
                                     draft = draft_](JobControl& control) {
      return [this, outcome = examine(tasks, *table, draft, control)] { showOutcome(outcome); };
    });
  }
}

LogDialog::Outcome LogDialog::examine(std::span<const Task> tasks, const Table& table,
                                      Experiment draft, JobControl& control) {
  Examination examined = examineLog(table, draft.log, control);
  Reading reading{.summary = examined.summary, .obstacle = examined.obstacle.value_or(Obstacle())};
  reading.obstacle.message += nextStep(examined, draft.log).toStdString();
  if (examined.log) {
    try {
      // The user's simulator has a dialog of its own, which comes next.
      draft.task = draft.task == ownTaskName ? logTaskName : draft.task;
      const Subject subject = loadSubject(tasks, draft, std::move(*examined.log), control);
      reading.summary = behaviourText(subject.behaviour().value()) + "\n" + reading.summary;
      reading.subject = subject;
    } catch (const InputError& error) {
      reading.obstacle = {error.what()};
    }
  }
  return {std::move(examined.preview), std::move(examined.signals), std::move(reading)};
}

// What a half-typed formula hides stays on show.
void LogDialog::showOutcome(const Outcome& outcome) {
  if (!outcome.preview.names.empty()) {
    roles_->setPreview(outcome.preview);
  }
  if (!outcome.shown.series.empty()) {
    signals_->setSignals(outcome.shown);
    goal_->offer(outcome.shown);
    if (!std::exchange(goalShown_, true)) {
      goal_->recognise(QString::fromStdString(draft_.log.reward),
                       QString::fromStdString(draft_.log.derive));
    }
  }
  const std::optional<Subject>& subject = outcome.reading.subject;
  const Timing timing = subject ? subject->preset(draft_.preset).timing : draft_.timing;
  timing_->describe(timing, outcome.shown.stepSeconds, draft_);
  endReading(outcome.reading);
}

}  // namespace pfqi
