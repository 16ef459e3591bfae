#include "ui/results/results_model.hpp"

#include <QFont>
#include <QGuiApplication>
#include <QPalette>

#include "ui/theme/colors.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

struct Heading {
  QString title;
  QString help;
};

/// Null for a column that shows something else.
const MetricInfo* metricOf(int column) {
  const int place = column - ResultsModel::firstMetricColumn;
  return place >= 0 && place < std::ssize(metrics) ? &metrics[place] : nullptr;
}

Heading heading(int column) {
  if (const MetricInfo* metric = metricOf(column)) {
    return {displayText(metric->title), displayText(metric->help)};
  }
  switch (column) {
    case ResultsModel::armColumn:
      return {ResultsModel::tr("Persistence"),
              ResultsModel::tr("The number of steps for which each action is held.")};
    case ResultsModel::frequencyColumn:
      return {ResultsModel::tr("Control frequency"), ResultsModel::tr("Decisions a second.")};
    default:
      return {ResultsModel::tr("Times selected"),
              ResultsModel::tr("The runs in which this k has the highest selection index.")};
  }
}

}  // namespace

void ResultsModel::setArms(const Task& task, const Results& results) {
  beginResetModel();
  rows_.clear();
  for (const Arm& arm : results.arms()) {
    const auto hertz = task.controlHertz(results.experiment(), arm.persistence);
    rows_.push_back({displayText(arm.name), displayText(hertz ? frequencyText(*hertz) : "–")});
  }
  summary_ = {};
  summary_.arms.resize(rows_.size());
  endResetModel();
}

void ResultsModel::setSummary(Summary summary) {
  // Baselines only ever arrive.
  const int arrived = static_cast<int>(summary.baselines.size() - summary_.baselines.size());
  if (arrived > 0) {
    beginInsertRows({}, rowCount(), rowCount() + arrived - 1);
  }
  summary_ = std::move(summary);
  if (arrived > 0) {
    endInsertRows();
  }
  Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

QString ResultsModel::tabSeparated(const std::vector<int>& rows) const {
  const auto line = [this](const auto& textOf) {
    QStringList cells;
    for (int column = 0; column < columnCount(); ++column) {
      cells << textOf(column);
    }
    return cells.join('\t') + '\n';
  };
  QString text = line([](int column) { return heading(column).title; });
  for (const int row : rows) {
    text += line([&](int column) { return cellText(row, column); });
  }
  return text;
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : armCount() + static_cast<int>(summary_.baselines.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : selectedColumn + 1;
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) {
    return {};
  }
  const bool isName = index.column() == armColumn;
  switch (role) {
    case Qt::DisplayRole:
      return cellText(index.row(), index.column());
    case Qt::ToolTipRole:
      return cellToolTip(index.row(), index.column());
    case Qt::DecorationRole:
      return isName && index.row() < armCount() ? armColor(index.row(), QGuiApplication::palette())
                                                : QVariant();
    case Qt::TextAlignmentRole:
      return (Qt::AlignVCenter | (isName ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    case Qt::FontRole: {
      QFont font;
      font.setBold(summary_.recommendation && summary_.recommendation->arm == index.row());
      return font;
    }
    default:
      return {};
  }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical) {
    return {};
  }
  switch (role) {
    case Qt::DisplayRole: {
      const QString title = heading(section).title;
      const auto space = title.indexOf(' ');  // Two lines keep the columns narrow.
      return space < 0 ? title : title.first(space) + '\n' + title.sliced(space + 1);
    }
    case Qt::ToolTipRole:
      return plainToolTip(heading(section).help);
    case Qt::TextAlignmentRole:
      return (Qt::AlignVCenter | (section == armColumn ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    default:
      return {};
  }
}

QString ResultsModel::cellText(int row, int column) const {
  if (row >= armCount()) {
    const BaselineSummary& baseline = summary_.baselines[row - armCount()];
    return displayText(column == armColumn           ? baseline.name
                       : column == firstMetricColumn ? estimateText(baseline.expectedReturn)
                                                     : "");
  }
  const ArmSummary& arm = summary_.arms[row];
  const QString noValue = "–";
  if (const MetricInfo* metric = metricOf(column)) {
    const auto& value = arm.values[metric->metric];
    return value ? displayText(estimateText(*value)) : noValue;
  }
  switch (column) {
    case armColumn:
      return rows_[row].name;
    case frequencyColumn:
      return rows_[row].frequency;
    default:
      return summary_.recommendation
                 ? tr("%1 of %2").arg(arm.timesSelected).arg(summary_.recommendation->runs)
                 : noValue;
  }
}

QString ResultsModel::cellToolTip(int row, int column) const {
  const int iteration = row < armCount() ? summary_.arms[row].iteration : 0;
  return metricOf(column) != nullptr && iteration > 0 ? tr("At iteration %1").arg(iteration)
                                                      : QString();
}

}  // namespace pfqi
