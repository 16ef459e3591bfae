#include "ui/results/spread_table.hpp"

#include <algorithm>

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace pfqi {

/// Can put an interval under its mean.
class StackingDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void setStacking(bool stacking) { stacking_ = stacking; }

  [[nodiscard]] QString displayText(const QVariant& value,
                                    const QLocale& /*locale*/) const override {
    QString text = value.toString();
    return stacking_ ? text.replace(" ± ", "\u2028± ") : text;
  }

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 6);
  }

 private:
  bool stacking_ = false;
};

SpreadTable::SpreadTable()
    : contents_(new ResultsModel(this)), delegate_(new StackingDelegate(this)) {
  setModel(contents_);
  setItemDelegate(delegate_);
  setSelectionBehavior(QAbstractItemView::SelectRows);
  setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  setTabKeyNavigation(false);
  setAlternatingRowColors(true);
  setShowGrid(false);
  setWordWrap(false);
  setIconSize({10, 10});
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
}

void SpreadTable::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  spreadColumns();
}

void SpreadTable::showEvent(QShowEvent* /*event*/) {
  spreadColumns();
}

void SpreadTable::dataChanged(const QModelIndex& first, const QModelIndex& last,
                              const QList<int>& roles) {
  QTableView::dataChanged(first, last, roles);
  if (isVisible()) {
    spreadColumns();
  }
}

void SpreadTable::spreadColumns() {
  enum class Fit { Roomy, Stacked, Essential };
  const int columns = model()->columnCount();
  for (const Fit fit : {Fit::Roomy, Fit::Stacked, Fit::Essential}) {
    delegate_->setStacking(fit != Fit::Roomy);
    for (int column = 0; column < columns; ++column) {
      setColumnHidden(column, fit == Fit::Essential && contents_->isDispensable(column));
    }
    resizeColumnsToContents();
    if (horizontalHeader()->length() <= viewport()->width()) {
      break;
    }
  }
  resizeRowsToContents();
  const int spare = std::max(0, viewport()->width() - horizontalHeader()->length());
  const int shown = columns - horizontalHeader()->hiddenSectionCount();
  for (int column = 0, place = 0; column < columns; ++column) {
    if (!isColumnHidden(column)) {
      setColumnWidth(column, columnWidth(column) + (spare + place++) / shown);
    }
  }
}

}  // namespace pfqi
