#include "ui/results/results_view.hpp"

#include <algorithm>
#include <functional>

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableView>

#include "core/results/advice_text.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/charts/no_simulator.hpp"
#include "ui/results/rate_plot.hpp"
#include "ui/results/results_model.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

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

/// Gives each column what its contents need, and an equal share of the width that is left.
class SpreadTable : public QTableView {
 public:
  SpreadTable() { setItemDelegate(delegate_); }

 protected:
  void resizeEvent(QResizeEvent* event) override {
    QTableView::resizeEvent(event);
    spreadColumns();
  }

  void showEvent(QShowEvent* /*event*/) override { spreadColumns(); }

  void dataChanged(const QModelIndex& first, const QModelIndex& last,
                   const QList<int>& roles) override {
    QTableView::dataChanged(first, last, roles);
    if (isVisible()) {
      spreadColumns();
    }
  }

 private:
  void spreadColumns() {
    const int columns = model()->columnCount();
    for (const bool stacking : {false, true}) {
      delegate_->setStacking(stacking);
      resizeColumnsToContents();
      if (horizontalHeader()->length() <= viewport()->width()) {
        break;
      }
    }
    resizeRowsToContents();
    const int spare = std::max(0, viewport()->width() - horizontalHeader()->length());
    for (int column = 0; column < columns; ++column) {
      setColumnWidth(column, columnWidth(column) + (spare + column) / columns);
    }
  }

  StackingDelegate* delegate_ = new StackingDelegate(this);
};

void copyRows(const ResultsModel& model, const std::function<bool(int row)>& wanted) {
  std::vector<int> rows;
  for (int row = 0; row < model.rowCount(); ++row) {
    if (wanted(row)) {
      rows.push_back(row);
    }
  }
  QGuiApplication::clipboard()->setText(model.tabSeparated(rows));
}

QString captionOf(const Summary& summary) {
  QString caption = ResultsView::tr(
      "Each row is a policy at its own k: means over the runs, ± their 95% intervals. In bold are "
      "the advised policy, and the best return with any that Welch's t-test does not separate from "
      "it. Click a point, or double-click a row, to watch it.");
  if (summary.selection && summary.selection->provisional) {
    QStringList iterations;
    for (const ArmSummary& arm : summary.arms) {
      iterations << QString::number(arm.iteration);
    }
    caption += ResultsView::tr("\nTraining has not finished. The rows are from iterations %1.")
                   .arg(iterations.join(", "));
  } else if (summary.selectionLoss) {
    caption += '\n' + displayText(selectionLossText(summary));
  }
  return caption;
}

}  // namespace

ResultsView::ResultsView(QWidget* parent)
    : QWidget(parent),
      rates_(new CurveChart),
      model_(new ResultsModel(this)),
      table_(new SpreadTable),
      caption_(makePlainLabel()),
      copyButton_(new QPushButton(tr("Copy table"))) {
  table_->setModel(model_);
  table_->setAccessibleName(tr("Results"));
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table_->setTabKeyNavigation(false);
  table_->setAlternatingRowColors(true);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->setIconSize({10, 10});
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  table_->horizontalHeader()->setHighlightSections(false);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  table_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
  table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);

  QAction* copy = table_->addAction(tr("&Copy"), QKeySequence::Copy);
  copy->setShortcutContext(Qt::WidgetShortcut);
  table_->setContextMenuPolicy(Qt::ActionsContextMenu);
  copyButton_->setObjectName("copy-table");
  caption_->setFont(captionFont(font()));

  connect(rates_, &CurveChart::choiceClicked, this, &ResultsView::choiceClicked);
  connect(copy, &QAction::triggered, this, &ResultsView::copySelection);
  connect(copyButton_, &QPushButton::clicked, this,
          [this] { copyRows(*model_, [](int /*row*/) { return true; }); });
  connect(table_, &QTableView::activated, this, [this](const QModelIndex& index) {
    if (index.row() < model_->armCount()) {
      Q_EMIT armActivated(index.row());
    }
  });

  auto* footer = new QHBoxLayout;
  footer->addWidget(caption_, 1);
  footer->addWidget(copyButton_, 0, Qt::AlignTop);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 6, 6, 6);
  column->addWidget(rates_, 1);
  column->addWidget(table_);
  column->addLayout(footer);
  column->addStretch();
}

void ResultsView::setResults(const Problem& problem, const Summary& summary) {
  const bool begun =
      std::ranges::any_of(summary.arms, [](const ArmSummary& arm) { return arm.iteration > 0; });
  // Options stop by themselves, so a planner has no rate.
  rates_->setVisible(problem.batches != nullptr);
  rates_->setPlot(ratePlot(problem, summary), !problem.evaluator ? noSimulatorText(problem.stage)
                                              : begun ? tr("It is drawn once every k has a point.")
                                                      : tr("Press Run to see it."));
  model_->setTable(resultTable(problem, summary), problem.arms);
  copyButton_->setEnabled(begun);
  caption_->setText(begun ? captionOf(summary) : tr("Press Run, and the rows fill in."));
  shareHeight();
}

void ResultsView::resizeEvent(QResizeEvent* /*event*/) {
  shareHeight();
}

// A long table scrolls, and leaves the chart its room.
void ResultsView::shareHeight() {
  table_->setMaximumHeight(rates_->hasFigure() ? height() * 7 / 20 : QWIDGETSIZE_MAX);
}

void ResultsView::copySelection() {
  const QItemSelectionModel& selection = *table_->selectionModel();
  copyRows(*model_,
           [&](int row) { return !selection.hasSelection() || selection.isRowSelected(row); });
}

}  // namespace pfqi
