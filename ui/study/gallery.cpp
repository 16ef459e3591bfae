#include "ui/study/gallery.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "core/base/input_error.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/problem/problem.hpp"
#include "resources/studies.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

Gallery::Gallery(std::span<const Task> tasks, const Subject& current, bool mayRun, QWidget* parent)
    : QDialog(parent),
      tasks_(tasks),
      subjects_(tasks.begin(), tasks.end()),
      list_(new QListWidget),
      description_(makePlainLabel()),
      task_(new QComboBox) {
  setWindowTitle(tr("Studies"));
  setAttribute(Qt::WA_DeleteOnClose);
  if (current.data().simulator && !current.data().log) {
    subjects_.insert(subjects_.begin(), current);
  }
  list_->setAccessibleName(tr("Studies"));
  list_->setSpacing(3);
  for (const std::string_view toml : resources::studies) {
    list_->addItem(entries_.emplace_back(read(toml)).title);
  }
  list_->setFixedWidth(list_->sizeHintForColumn(0) + 30);
  description_->setAlignment(Qt::AlignTop);
  task_->setObjectName("study-task");
  task_->setMaxVisibleItems(20);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* run = buttons->addButton(tr("&Run"), QDialogButtonBox::ActionRole);
  QPushButton* open = buttons->addButton(tr("&Open in the Form"), QDialogButtonBox::ActionRole);
  run->setObjectName("run-study");
  run->setEnabled(mayRun);
  open->setObjectName("open-study");

  auto* details = new QFormLayout;
  details->setSpacing(8);
  details->addRow(tr("&Task"), task_);
  auto* grid = new QGridLayout(this);
  grid->setHorizontalSpacing(14);
  grid->addWidget(list_, 0, 0, 3, 1);
  grid->addWidget(description_, 0, 1);
  grid->addLayout(details, 1, 1);
  grid->addWidget(buttons, 2, 1);
  grid->setRowStretch(0, 1);
  (mayRun ? run : open)->setDefault(true);
  resize(680, 260);

  connect(list_, &QListWidget::currentRowChanged, this, &Gallery::showEntry);
  connect(list_, &QListWidget::itemDoubleClicked, this, [this, mayRun] { finish(mayRun); });
  connect(run, &QPushButton::clicked, this, [this] { finish(true); });
  connect(open, &QPushButton::clicked, this, [this] { finish(false); });
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  list_->setCurrentRow(0);
}

// A study's file opens with comments: its title, and then what it shows.
Gallery::Entry Gallery::read(std::string_view toml) {
  QStringList comments = displayText(toml).section("\n\n", 0, 0).remove("# ").split('\n');
  const QString title = comments.takeFirst();
  return {title, comments.join(' '), parseToml(toml)};
}

std::optional<Experiment> Gallery::experimentOn(const Subject& subject) const {
  const PartialExperiment& study = entries_[list_->currentRow()].experiment;
  // A study of a finite task is about its exact values.
  if (findTask(tasks_, study.task.value()).mdp && !subject.task().mdp) {
    return std::nullopt;
  }
  try {
    return resolveOver(subject, study).experiment;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void Gallery::showEntry() {
  const Entry& entry = entries_[list_->currentRow()];
  description_->setText(
      tr("%1\n\nIt starts from the Quick preset; open it in the form to change that or "
         "the runs. The Study tab sets any published returns beside yours.")
          .arg(entry.description));
  task_->clear();
  for (const Subject& subject : subjects_) {
    if (experimentOn(subject)) {
      task_->addItem(titleText(subject), displayText(subject.task().name));
    }
  }
  task_->setCurrentIndex(task_->findData(displayText(task_->findData(displayText(ownTaskName)) == 0
                                                         ? ownTaskName
                                                         : entry.experiment.task.value())));
}

void Gallery::finish(bool run) {
  const auto subject =
      std::ranges::find(subjects_, task_->currentData().toString(),
                        [](const Subject& each) { return displayText(each.task().name); });
  Q_EMIT chosen(experimentOn(*subject).value(), run);
  accept();
}

}  // namespace pfqi
