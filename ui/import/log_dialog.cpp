#include "ui/import/log_dialog.hpp"

#include <utility>

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>

#include "core/base/text.hpp"
#include "core/log/read_log.hpp"
#include "ui/form/setting_field.hpp"
#include "ui/form/without_wheel.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int previewRows = 6;

}  // namespace

LogDialog::LogDialog(std::span<const Task> tasks, const Experiment& draft, QWidget* parent)
    : ImportDialog(tasks, filesText({&draft.log.file, 1}), draft, read, parent),
      table_(new QTableWidget) {
  setWindowTitle(tr("Log"));
  table_->setObjectName("preview");
  table_->setAccessibleName(tr("The first rows, under each column's role"));
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionMode(QAbstractItemView::NoSelection);
  table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table_->setTabKeyNavigation(false);
  table_->verticalHeader()->hide();
  table_->horizontalHeader()->setMaximumSectionSize(fontMetrics().horizontalAdvance('0') * 36);
  table_->setFixedHeight((previewRows + 3) * table_->verticalHeader()->defaultSectionSize() - 8);
  table_->hide();
  top_->addWidget(table_);

  addField(findSetting("action-bins"));
  addField(findSetting("unmarked-ends"));
  addSimulators(tasks);
  resize(960, 600);

  // A file that has no preview cannot be read either, and the reading says why.
  previews_.run(
      [this, draft] { return [this, preview = previewLog(draft.log)] { showPreview(preview); }; },
      [](const QString&) {});
}

ImportDialog::Reading LogDialog::read(std::span<const Task> tasks, const Experiment& draft,
                                      ReadControl& control) {
  const Subject subject = loadSubject(tasks, draft, control);
  return {subject,
          behaviourText(subject.behaviour().value()) + "\n\n" + summaryText(*subject.data().log)};
}

void LogDialog::addSimulators(std::span<const Task> tasks) {
  auto* box = new WithoutWheel<QComboBox>;
  box->setObjectName("simulator");
  box->setToolTip(
      plainToolTip(tr("A built-in task with the same state and actions can score the policies. "
                      "With none, a twin that is learned from the log does.")));
  box->addItem(tr("None"), displayText(logTaskName));
  for (const Task& task : tasks) {
    box->addItem(displayText(task.title), displayText(task.name));
  }
  box->setMaxVisibleItems(box->count());
  box->setFixedWidth(fontMetrics().horizontalAdvance('0') * 19);
  box->setCurrentIndex(box->findData(displayText(draft_.task)));
  auto* row = new QHBoxLayout;
  row->addWidget(new QLabel(tr("Simulator")), 1);
  row->addWidget(box);
  settings_->addLayout(row);

  // A task brings its own discount and time step.
  const std::array own{addField(findSetting("gamma")), addField(findSetting("step-seconds"))};
  const auto showOwn = [box, own] {
    for (SettingField* field : own) {
      field->setVisible(box->currentIndex() == 0);
    }
  };
  showOwn();
  connect(box, &QComboBox::currentIndexChanged, this, [this, box, showOwn] {
    draft_.task = box->currentData().toString().toStdString();
    showOwn();
    draftChanged();
  });
}

void LogDialog::showPreview(LogPreview preview) {
  preview_ = std::move(preview);
  const int rows = std::min(previewRows, static_cast<int>(preview_.rows.size()));
  table_->setRowCount(1 + rows);
  table_->setColumnCount(static_cast<int>(std::min(preview_.names.size(), 3 * maxStateSize)));
  for (int column = 0; column < table_->columnCount(); ++column) {
    table_->setHorizontalHeaderItem(
        column, new QTableWidgetItem(QString::fromStdString(oneLine(preview_.nameOf(column)))));
    table_->setCellWidget(0, column, makeRoleBox(column));
    for (int row = 0; row < rows; ++row) {
      if (const std::vector<std::string>& cells = preview_.rows[row]; column < std::ssize(cells)) {
        table_->setItem(1 + row, column,
                        new QTableWidgetItem(QString::fromStdString(oneLine(cells[column]))));
      }
    }
  }
  table_->show();
  table_->resizeColumnsToContents();
}

QComboBox* LogDialog::makeRoleBox(std::size_t column) {
  auto* box = new WithoutWheel<QComboBox>;
  box->setObjectName(QString("role%1").arg(column + 1));
  box->setAccessibleName(tr("Role of column %1").arg(column + 1));
  const Role given = preview_.roles[column];
  const std::size_t offered = preview_.fixedLayout && given <= Role::State ? 2 : roleNames.size();
  for (const std::string_view name : std::span(roleNames).first(offered)) {
    box->addItem(displayText(name));
  }
  box->setCurrentIndex(static_cast<int>(given));
  box->setEnabled(!preview_.fixedLayout || given <= Role::State);
  connect(box, &QComboBox::currentIndexChanged, this, [this, column](int index) {
    preview_.roles[column] = static_cast<Role>(index);
    draft_.log.columns = choicesText(preview_);
    draftChanged();
  });
  return box;
}

}  // namespace pfqi
