#include "ui/twin/twin_view.hpp"

#include <QBoxLayout>
#include <QComboBox>

#include "core/base/text.hpp"
#include "core/results/twin_report.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/document/document.hpp"
#include "ui/form/without_wheel.hpp"
#include "ui/results/spread_table.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int lowestChart = 210;

/// It shows every row, and the tab scrolls.
SpreadTable* makeTable(const char* name, const QString& description) {
  auto* table = new SpreadTable;
  table->setObjectName(name);
  table->setAccessibleName(description);
  table->setSelectionMode(QAbstractItemView::NoSelection);
  table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  return table;
}

QComboBox* makeChooser(const char* name, const QString& description) {
  auto* box = new WithoutWheel<QComboBox>;
  box->setObjectName(name);
  box->setAccessibleName(description);
  box->setToolTip(description);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  return box;
}

}  // namespace

TwinView::TwinView(const Document& document, QWidget* parent)
    : QScrollArea(parent),
      document_(document),
      empty_(makePlainLabel()),
      evidence_(new QWidget),
      lines_(new Notice(Notice::Tone::Neutral)),
      losses_(makeTable("twin-losses", tr("What each judge loses in the real simulator"))),
      value_(makeChooser("twin-value", tr("The value of the state that both charts show"))),
      stretch_(makeChooser("twin-rows", tr("Which of the stretches that the twin never saw"))),
      charts_(new QHBoxLayout),
      stretchChart_(new CurveChart),
      responseChart_(new CurveChart),
      errors_(makeTable("twin-errors", tr("The twin's errors"))) {
  setAccessibleName(tr("The twin"));
  empty_->setObjectName("no-twin");
  empty_->setAlignment(Qt::AlignCenter);
  empty_->setMargin(40);
  lines_->setObjectName("twin-lines");

  for (CurveChart* chart : {stretchChart_, responseChart_}) {
    chart->setMinimumHeight(lowestChart);
    charts_->addWidget(chart);
  }
  auto* parts = new QVBoxLayout(evidence_);
  parts->setContentsMargins({});
  parts->addWidget(lines_);
  parts->addWidget(losses_);
  parts->addLayout(makeChoosers());
  parts->addLayout(charts_, 1);
  parts->addWidget(errors_);

  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(6, 6, 6, 6);
  column->addWidget(empty_);
  column->addWidget(evidence_);
  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  connect(errors_, &QTableView::clicked, this, [this](const QModelIndex& index) {
    value_->setCurrentIndex(index.row());
    showCharts();
  });
  connect(&document, &Document::replaced, this, &TwinView::showProblem);
  connect(&document, &Document::summaryChanged, this, &TwinView::showSummary);
  connect(&document, &Document::statusChanged, this, &TwinView::showStatus);
  showProblem();
  showStatus();
}

void TwinView::resizeEvent(QResizeEvent* event) {
  const int roomForTitles = 92 * fontMetrics().averageCharWidth();
  charts_->setDirection(width() < roomForTitles ? QBoxLayout::TopToBottom
                                                : QBoxLayout::LeftToRight);
  QScrollArea::resizeEvent(event);
}

QLayout* TwinView::makeChoosers() {
  value_->setMinimumContentsLength(4);
  stretch_->setMinimumContentsLength(4);
  auto* row = new QHBoxLayout;
  for (const auto& [label, box] :
       {std::pair(tr("Value"), value_), std::pair(tr("Held-out stretch"), stretch_)}) {
    row->addWidget(new QLabel(label));
    row->addWidget(box, box == value_ ? 1 : 0);
    row->addSpacing(8);
    connect(box, &QComboBox::activated, this, &TwinView::showCharts);
  }
  return row;
}

void TwinView::showProblem() {
  const Problem& problem = document_.shown().problem;
  empty_->setVisible(!problem.twins);
  evidence_->setVisible(problem.twins != nullptr);
  if (!problem.twins) {
    return;
  }
  value_->clear();
  for (const std::string& name : problem.spaces.stateNames) {
    value_->addItem(QString::fromStdString(oneLine(name)));
  }
  const TwinCheck& check = problem.twins->check;
  stretch_->clear();
  for (std::size_t stretch = 1; stretch <= check.stretches.size(); ++stretch) {
    stretch_->addItem(tr("%1 of %2").arg(stretch).arg(check.stretches.size()));
  }
  lines_->setTone(check.passed ? Notice::Tone::Neutral : Notice::Tone::Warning);
  errors_->contents().setTable(twinErrorTable(problem));
  showCharts();
}

void TwinView::showSummary() {
  const OpenExperiment& shown = document_.shown();
  if (!shown.problem.twins) {
    return;
  }
  QStringList lines;
  for (const std::string& line : twinLines(shown.problem, shown.summary)) {
    lines << unbroken(displayText(line));
  }
  lines_->setMessage(lines.join(' '));
  const std::vector<JudgeLoss> losses = judgeLosses(shown.problem, *shown.results, shown.summary);
  losses_->contents().setTable(judgeLossTable(shown.problem, losses));
  losses_->setVisible(!losses.empty());
}

void TwinView::showStatus() {
  empty_->setText(
      tr("A twin is a simulator learned from the data. This tab lets you decide whether to believe "
         "it: it shows the twin's predictions over rows that it never saw, its errors, and its "
         "response to each action.\n\n%1")
          .arg(&document_.shown() == document_.inTraining() ? tr("It is being fitted…")
                                                            : tr("Press Run to fit it.")));
}

void TwinView::showCharts() {
  const Problem& problem = document_.shown().problem;
  if (!problem.twins) {
    return;
  }
  const int value = value_->currentIndex();
  stretchChart_->setPlot(stretch_->count() == 0
                             ? Plot()
                             : plotOf(twinStretchFigure(problem, value, stretch_->currentIndex())),
                         tr("No stretch was long enough to hold out."));
  responseChart_->setPlot(plotOf(twinResponseFigure(problem, value)));
}

}  // namespace pfqi
