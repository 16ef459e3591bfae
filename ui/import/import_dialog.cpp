#include "ui/import/import_dialog.hpp"

#include <algorithm>
#include <utility>

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTextEdit>

#include "core/formula/formula.hpp"
#include "ui/document/job_progress.hpp"
#include "ui/form/setting_field.hpp"
#include "ui/import/obstacle_bar.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

using namespace std::chrono_literals;

ImportDialog::ImportDialog(std::span<const Task> tasks, const QString& files, Experiment draft,
                           QWidget* parent)
    : QDialog(parent),
      tasks_(tasks),
      draft_(std::move(draft)),
      top_(new QVBoxLayout),
      middle_(new QHBoxLayout),
      settings_(new QVBoxLayout),
      side_(new QScrollArea),
      progress_(new JobProgress),
      summary_(new QTextEdit),
      obstacle_(new ObstacleBar) {
  setAttribute(Qt::WA_DeleteOnClose);
  summary_->setObjectName("summary");
  summary_->setAccessibleName(tr("What was understood"));
  summary_->setPlainText(tr("Reading…"));
  summary_->setReadOnly(true);
  summary_->setTabChangesFocus(true);

  auto* side = new QWidget;
  auto* sideColumn = new QVBoxLayout(side);
  sideColumn->setContentsMargins(0, 0, 4, 0);
  sideColumn->addLayout(settings_);
  sideColumn->addStretch();
  side_->setWidget(side);
  side_->setWidgetResizable(true);
  side_->setFrameShape(QFrame::NoFrame);
  side_->setFocusPolicy(Qt::NoFocus);
  side_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  side_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 52);
  middle_->setSpacing(8);
  middle_->addWidget(side_);
  middle_->addWidget(summary_, 3);

  auto* column = new QVBoxLayout(this);
  column->addWidget(makePlainLabel(files));
  column->addLayout(top_);
  column->addLayout(middle_, 1);
  column->addWidget(obstacle_);
  column->addLayout(makeFooter());

  connect(obstacle_, &ObstacleBar::answered, this, &ImportDialog::takeAnswer);
  connect(progress_, &JobProgress::failed, this,
          [this](const QString& message) { readingFailed({.obstacle = {message.toStdString()}}); });
  connect(progress_, &JobProgress::stopped, this, [this] {
    typingPause_.stop();
    readingFailed({.obstacle = {tr("The reading was stopped.").toStdString(),
                                {{tr("Read Again").toStdString(), {}}}}});
  });
  typingPause_.setSingleShot(true);
  typingPause_.callOnTimeout(this, [this] {
    if (invalid_.empty()) {
      startReading();
    }
  });
  typingPause_.start(0ms);
}

QLayout* ImportDialog::makeFooter() {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  use_ = buttons->addButton(tr("Use"), QDialogButtonBox::AcceptRole);
  use_->setObjectName("use");
  // Enter in a field must not fall to Cancel while Use is disabled.
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  use_->setDefault(true);
  use_->setEnabled(false);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [this] {
    Q_EMIT imported(read_.value());
    accept();
  });
  auto* row = new QHBoxLayout;
  row->addWidget(progress_, 1);
  row->addWidget(buttons);
  return row;
}

SettingField* ImportDialog::addField(SettingField* field, QBoxLayout* column) {
  fields_.push_back(field);
  field->setText(QString::fromStdString(field->setting().text(draft_)));
  column->addWidget(field);
  connect(field, &SettingField::edited, this, [this, field] { takeEdit(*field); });
  return field;
}

SettingField* ImportDialog::findField(std::string_view key) const {
  const auto found = std::ranges::find(
      fields_, key, [](const SettingField* field) { return field->setting().key; });
  return found == fields_.end() ? nullptr : *found;
}

void ImportDialog::assign(const SettingField& field) {
  field.setting().assign(draft_, field.text().toStdString());
}

void ImportDialog::takeEdit(SettingField& field) {
  invalid_.insert(&field);
  try {
    assign(field);
    field.setProblem({});
    invalid_.erase(&field);
  } catch (const FormulaError& error) {
    field.setProblem(error.what());
    field.pointAt(error.position(), error.length());
  } catch (const InputError& error) {
    field.setProblem(error.what());
  }
  draftChanged();
}

void ImportDialog::enter(std::string_view key, const QString& text) {
  if (SettingField* field = findField(key)) {
    field->setText(text);
    takeEdit(*field);
    return;
  }
  try {
    findSetting(key).assign(draft_, text.toStdString());
    draftChanged();
  } catch (const InputError& error) {
    obstacle_->setObstacle({error.what()});
  }
}

void ImportDialog::takeAnswer(const Obstacle::Answer& answer) {
  obstacle_->setObstacle({});
  draftChanged();
  for (const auto& [key, text] : answer.settings) {
    enter(key, QString::fromStdString(text));
  }
}

void ImportDialog::dropReading() {
  progress_->cancel();
}

void ImportDialog::draftChanged() {
  dropReading();
  read_.reset();
  use_->setEnabled(false);
  typingPause_.start(250ms);
}

void ImportDialog::endReading(const Reading& reading) {
  const QString summary = QString::fromStdString(reading.summary).trimmed();
  summary_->setPlainText(summary.isEmpty() ? tr("Nothing has been read yet.") : summary);
  // Its lines wrap, so they need space between them to be told apart.
  QTextBlockFormat spaced;
  spaced.setBottomMargin(fontMetrics().height() / 3.0);
  QTextCursor whole(summary_->document());
  whole.select(QTextCursor::Document);
  whole.mergeBlockFormat(spaced);
  showObstacle(reading.obstacle);
  read_ = reading.subject;
  use_->setEnabled(read_.has_value() && invalid_.empty());
}

// A mistake in a formula is explained beneath it; anything else, above the buttons.
void ImportDialog::showObstacle(const Obstacle& obstacle) {
  for (SettingField* field : fields_) {
    if (!invalid_.contains(field)) {
      field->setProblem({});
    }
  }
  SettingField* field = findField(obstacle.setting);
  const bool inPlace = field != nullptr && obstacle.length > 0 && obstacle.answers.empty();
  obstacle_->setObstacle(inPlace ? Obstacle() : obstacle);
  if (inPlace) {
    field->setProblem(QString::fromStdString(obstacle.message));
    field->pointAt(obstacle.position, obstacle.length);
    side_->ensureWidgetVisible(field);
  }
}

}  // namespace pfqi
