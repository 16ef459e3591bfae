#include "ui/import/import_dialog.hpp"

#include <utility>

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

#include "core/base/input_error.hpp"
#include "ui/form/setting_field.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

using namespace std::chrono_literals;

constexpr int progressSteps = 1000;

}  // namespace

ImportDialog::ImportDialog(std::span<const Task> tasks, const QString& files, Experiment draft,
                           Reader reader, QWidget* parent)
    : QDialog(parent),
      draft_(std::move(draft)),
      top_(new QVBoxLayout),
      settings_(new QVBoxLayout),
      tasks_(tasks),
      reader_(std::move(reader)),
      summary_(new QPlainTextEdit),
      obstacle_(new Notice(Notice::Tone::Error)),
      progress_(new QProgressBar) {
  setAttribute(Qt::WA_DeleteOnClose);
  summary_->setObjectName("summary");
  summary_->setAccessibleName(tr("What was understood"));
  summary_->setReadOnly(true);
  summary_->setTabChangesFocus(true);
  obstacle_->setObjectName("obstacle");

  auto* side = new QWidget;
  side->setFixedWidth(fontMetrics().horizontalAdvance('0') * 38);
  auto* sideColumn = new QVBoxLayout(side);
  sideColumn->setContentsMargins({});
  sideColumn->addLayout(settings_);
  sideColumn->addStretch();
  auto* middle = new QHBoxLayout;
  middle->setSpacing(12);
  middle->addWidget(side);
  middle->addWidget(summary_, 1);

  auto* column = new QVBoxLayout(this);
  column->addWidget(makePlainLabel(files));
  column->addLayout(top_);
  column->addLayout(middle, 1);
  column->addWidget(obstacle_);
  column->addLayout(makeFooter());

  typingPause_.setSingleShot(true);
  typingPause_.callOnTimeout(this, &ImportDialog::startReading);
  typingPause_.start(0ms);
  progressTimer_.callOnTimeout(this, [this] {
    progress_->setValue(static_cast<int>(control_->fraction() * progressSteps));
  });
}

ImportDialog::~ImportDialog() {
  stopReading();
}

QLayout* ImportDialog::makeFooter() {
  progress_->setRange(0, progressSteps);
  progress_->setFormat(tr("Reading, %p%"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  use_ = buttons->addButton(tr("Use"), QDialogButtonBox::AcceptRole);
  use_->setObjectName("use");
  // Enter in a field must not fall to Cancel while Use is disabled.
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  use_->setDefault(true);
  use_->setEnabled(false);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [this] {
    Q_EMIT imported(subject());
    accept();
  });
  auto* row = new QHBoxLayout;
  row->addWidget(progress_, 1);
  row->addWidget(buttons);
  return row;
}

SettingField* ImportDialog::addField(const Setting& setting) {
  SettingField* field = fields_.emplace_back(makeSettingField(setting));
  field->setText(displayText(setting.text(draft_)));
  settings_->addWidget(field);
  connect(field, &SettingField::edited, this, [this, &setting] {
    if (setting.concernsFiles() || !read_) {
      draftChanged();
    } else {
      use_->setEnabled(readFields());
    }
  });
  return field;
}

void ImportDialog::draftChanged() {
  stopReading();
  read_.reset();
  use_->setEnabled(false);
  typingPause_.start(300ms);
}

// A setting that does not concern the files may have changed since they were read.
Subject ImportDialog::subject() const {
  const Experiment asRead = read_.value().preset(draft_.preset);
  Experiment draft = draft_;
  draft.log = asRead.log;
  draft.trading.prices = asRead.trading.prices;
  return {tasks_, draft, read_->data()};
}

bool ImportDialog::readFields() {
  bool valid = true;
  for (SettingField* field : fields_) {
    try {
      field->setting().assign(draft_, field->text().toStdString());
      field->setProblem({});
    } catch (const InputError& error) {
      field->setProblem(error.what());
      valid = false;
    }
  }
  return valid;
}

void ImportDialog::startReading() {
  if (!readFields()) {
    return;
  }
  control_ = std::make_shared<ReadControl>();
  progress_->setValue(0);
  progress_->show();
  progressTimer_.start(50ms);
  reads_.run(
      [this, tasks = tasks_, reader = reader_, draft = draft_, control = control_] {
        return [this, reading = reader(tasks, draft, *control)] { endReading(reading); };
      },
      [this](const QString& message) { endReading({.obstacle = message.toStdString()}); });
}

void ImportDialog::stopReading() {
  reads_.dropAnswers();
  progressTimer_.stop();
  progress_->hide();
  if (control_) {
    control_->stop();
  }
}

void ImportDialog::endReading(const Reading& reading) {
  stopReading();
  summary_->setPlainText(QString::fromStdString(reading.summary));
  obstacle_->setMessage(QString::fromStdString(reading.obstacle));
  read_ = reading.subject;
  use_->setEnabled(read_.has_value());
}

}  // namespace pfqi
