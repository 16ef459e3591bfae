#include "ui/import/fmu_table.hpp"

#include <algorithm>
#include <map>

#include <QHeaderView>

#include <fmt/core.h>

namespace pfqi {
namespace {

enum Column { Name, Acts, Levels, Seen, Start };

/// "u = 0, 5; v" gives u its "0, 5", and v nothing.
std::map<std::string, QString> assignmentsOf(const std::string& text) {
  std::map<std::string, QString> found;
  for (const QString& part : QString::fromStdString(text).split(';', Qt::SkipEmptyParts)) {
    found[part.section('=', 0, 0).trimmed().toStdString()] = part.section('=', 1).trimmed();
  }
  return found;
}

int rankOf(const FmuVariable& variable) {
  return variable.causality == "input"       ? 0
         : variable.causality == "output"    ? 1
         : variable.causality == "parameter" ? 3
                                             : 2;
}

}  // namespace

FmuTable::FmuTable() {
  setObjectName("fmu-variables");
  setAccessibleName(tr("The model's variables"));
  setColumnCount(Start + 1);
  setHorizontalHeaderLabels({tr("Variable"), tr("Act on it"), tr("Levels, as 0, 50, 100"),
                             tr("See it"), tr("Starts, as 0.2..0.8")});
  horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  horizontalHeader()->setSectionResizeMode(Name, QHeaderView::Stretch);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  setEditTriggers(AllEditTriggers);
  setTabKeyNavigation(false);
  setWordWrap(false);
  setFixedHeight(7 * verticalHeader()->defaultSectionSize());
  connect(this, &QTableWidget::itemChanged, this, &FmuTable::edited);
}

void FmuTable::setVariables(const std::vector<FmuVariable>& variables,
                            const SimulatorSource& source) {
  const QSignalBlocker notTheUser(this);
  auto inputs = assignmentsOf(source.fmuInputs);
  const auto outputs = assignmentsOf(source.fmuOutputs);
  auto starts = assignmentsOf(source.fmuStarts);
  std::vector<FmuVariable> ordered = variables;
  std::ranges::stable_sort(ordered, {}, rankOf);
  setRowCount(static_cast<int>(ordered.size()));
  for (int row = 0; row < rowCount(); ++row) {
    const auto& [name, causality, settable, about] = ordered[row];
    const auto add = [&](Column column, bool usable, Qt::ItemFlag use) {
      auto* cell = new QTableWidgetItem;
      cell->setFlags(usable ? Qt::ItemIsEnabled | use : Qt::NoItemFlags);
      cell->setBackground(usable ? QBrush() : palette().window());
      setItem(row, column, cell);
      return cell;
    };
    const auto stateOf = [](bool chosen) { return chosen ? Qt::Checked : Qt::Unchecked; };
    QTableWidgetItem* title = add(Name, true, Qt::NoItemFlags);
    title->setData(Qt::UserRole, QString::fromStdString(name));
    title->setText(QString::fromStdString(
        fmt::format("{} ({}{}{})", name, causality, about.empty() ? "" : ": ", about)));
    const bool isInput = causality == "input";
    if (QTableWidgetItem* acts = add(Acts, isInput, Qt::ItemIsUserCheckable); isInput) {
      acts->setCheckState(stateOf(source.fmuInputs.empty() || inputs.contains(name)));
    }
    add(Levels, isInput, Qt::ItemIsEditable)->setText(inputs[name]);
    add(Seen, true, Qt::ItemIsUserCheckable)
        ->setCheckState(stateOf(outputs.empty() ? causality == "output" : outputs.contains(name)));
    add(Start, settable, Qt::ItemIsEditable)->setText(starts[name]);
  }
}

void FmuTable::writeTo(SimulatorSource& source) const {
  QStringList inputs;
  QStringList outputs;
  QStringList starts;
  for (int row = 0; row < rowCount(); ++row) {
    const QString name = item(row, Name)->data(Qt::UserRole).toString();
    const auto assignment = [&](Column column) {
      const QString value = item(row, column)->text().trimmed();
      return value.isEmpty() ? name : name + " = " + value;
    };
    if (item(row, Acts)->checkState() == Qt::Checked) {
      inputs << assignment(Levels);
    }
    if (item(row, Seen)->checkState() == Qt::Checked) {
      outputs << name;
    }
    if (assignment(Start) != name) {
      starts << assignment(Start);
    }
  }
  source.fmuInputs = inputs.join("; ").toStdString();
  source.fmuOutputs = outputs.join("; ").toStdString();
  source.fmuStarts = starts.join("; ").toStdString();
}

}  // namespace pfqi
