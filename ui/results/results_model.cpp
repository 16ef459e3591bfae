#include "ui/results/results_model.hpp"

#include <QFont>
#include <QGuiApplication>
#include <QPalette>

#include "ui/theme/colors.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

int alignmentOf(int column) {
  return (Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

}  // namespace

void ResultsModel::setTable(TextTable table, std::vector<Arm> arms) {
  const bool reshaped =
      table.rows.size() != table_.rows.size() || table.columns.size() != table_.columns.size();
  if (reshaped) {
    beginResetModel();
  }
  table_ = std::move(table);
  arms_ = std::move(arms);
  if (reshaped) {
    endResetModel();
  }
  Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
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
  QString text = line([&](int column) { return displayText(table_.columns[column].title); });
  for (const int row : rows) {
    text += line([&](int column) { return cellText(row, column); });
  }
  return text;
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) {
    return {};
  }
  switch (role) {
    case Qt::DisplayRole:
      return cellText(index.row(), index.column());
    case Qt::DecorationRole:
      return index.column() == 0 && index.row() < armCount()
                 ? hueColor(arms_[index.row()].hue, QGuiApplication::palette())
                 : QVariant();
    case Qt::TextAlignmentRole:
      return alignmentOf(index.column());
    case Qt::FontRole: {
      QFont font;
      font.setBold(table_.rows[index.row()][index.column()].bold);
      return font;
    }
    default:
      return {};
  }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical || section >= columnCount()) {
    return {};
  }
  switch (role) {
    case Qt::DisplayRole: {
      const QString title = displayText(table_.columns[section].title);
      const auto space = title.indexOf(' ');  // Two lines keep the columns narrow.
      return space < 0 ? title : title.first(space) + '\n' + title.sliced(space + 1);
    }
    case Qt::ToolTipRole:
      return plainToolTip(displayText(table_.columns[section].help));
    case Qt::TextAlignmentRole:
      return alignmentOf(section);
    default:
      return {};
  }
}

QString ResultsModel::cellText(int row, int column) const {
  const std::string& text = table_.rows[row][column].text;
  return text == "-" ? "–" : displayText(text);
}

}  // namespace pfqi
