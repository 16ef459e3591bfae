#include "ui/results/results_view.hpp"

#include <algorithm>
#include <functional>

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>

#include "core/results/advice_text.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/charts/no_simulator.hpp"
#include "ui/results/rate_plot.hpp"
#include "ui/results/results_model.hpp"
#include "ui/results/spread_table.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

void copyRows(const ResultsModel& model, const std::function<bool(int row)>& wanted) {
  std::vector<int> rows;
  for (int row = 0; row < model.rowCount(); ++row) {
    if (wanted(row)) {
      rows.push_back(row);
    }
  }
  QGuiApplication::clipboard()->setText(model.tabSeparated(rows));
}

QString captionOf(const Problem& problem, const Summary& summary) {
  QString caption = ResultsView::tr(
      "As in the paper, the table runs each policy at its own k; bold are the advised one and the "
      "best returns. The advice may run it faster, and rests on more episodes. The uniform policy "
      "acts at random.");
  if (publishedFigure(problem, summary)) {
    caption += ResultsView::tr(" The Study tab has the published returns.");
  }
  if (problem.measuresInTwin()) {
    caption += ResultsView::tr(" Expected returns are the twin's; the real plant may differ.");
  }
  if (summary.selection && summary.selection->provisional) {
    QStringList iterations;
    for (const ArmSummary& arm : summary.arms) {
      iterations << QString::number(arm.iteration);
    }
    caption += ResultsView::tr(" The rows are from iterations %1.").arg(iterations.join(", "));
  } else if (summary.selectionLoss && !problem.measuresInTwin()) {
    caption += ' ' + displayText(selectionLossText(summary));
  }
  return caption;
}

}  // namespace

ResultsView::ResultsView(QWidget* parent)
    : QWidget(parent),
      rates_(new CurveChart),
      table_(new SpreadTable),
      model_(&table_->contents()),
      caption_(makePlainLabel()),
      copyButton_(new QPushButton(tr("Copy table"))) {
  table_->setObjectName("results");
  table_->setAccessibleName(tr("Results"));
  caption_->setToolTip(plainToolTip(
      tr("The figures are means over the runs, with their 95% intervals if there are several. In "
         "bold are the advised policy, and the best return with any that Welch's t-test does not "
         "separate from it. Click a point, or double-click a row, to watch it.")));

  QAction* copy = table_->addAction(tr("&Copy"), QKeySequence::Copy);
  copy->setShortcutContext(Qt::WidgetShortcut);
  table_->setContextMenuPolicy(Qt::ActionsContextMenu);
  copyButton_->setObjectName("copy-table");
  followTextSize(this, [this] { caption_->setFont(captionFont(QApplication::font())); });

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
  rates_->setPlot(ratePlot(problem, summary), !problem.evaluator ? noSimulatorText(problem)
                                              : begun ? tr("It is drawn once every k has a point.")
                                                      : tr("Press Run to see it."));
  model_->setTable(resultTable(problem, summary), problem.arms);
  copyButton_->setEnabled(begun);
  caption_->setText(begun ? captionOf(problem, summary) : tr("Press Run, and the rows fill in."));
  shareHeight();
}

void ResultsView::resizeEvent(QResizeEvent* /*event*/) {
  shareHeight();
}

// A long table scrolls, and leaves the chart its room.
void ResultsView::shareHeight() {
  table_->setMaximumHeight(rates_->hasFigure() ? height() * 9 / 20 : QWIDGETSIZE_MAX);
}

void ResultsView::copySelection() {
  const QItemSelectionModel& selection = *table_->selectionModel();
  copyRows(*model_,
           [&](int row) { return !selection.hasSelection() || selection.isRowSelected(row); });
}

}  // namespace pfqi
