#include "ui/study/study_view.hpp"

#include <algorithm>

#include <QComboBox>
#include <QLabel>
#include <QStackedWidget>
#include <QVBoxLayout>

#include "core/results/result_table.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/charts/no_simulator.hpp"
#include "ui/results/spread_table.hpp"
#include "ui/study/labelled_figures.hpp"
#include "ui/study/pair_map.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

StudyView::StudyView(QWidget* parent)
    : QWidget(parent),
      chooser_(new QComboBox),
      pages_(new QStackedWidget),
      empty_(makePlainLabel()),
      pairs_(new PairMap),
      chart_(new CurveChart),
      numbers_(new SpreadTable),
      help_(makePlainLabel()) {
  chooser_->setObjectName("figure");
  chooser_->setAccessibleName(tr("Figure"));
  chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  numbers_->setObjectName("figure-numbers");
  numbers_->setAccessibleName(tr("The figure's numbers"));
  numbers_->setSelectionMode(QAbstractItemView::NoSelection);
  empty_->setObjectName("no-study");
  empty_->setAlignment(Qt::AlignCenter);
  empty_->setMargin(40);
  for (QWidget* page : std::initializer_list<QWidget*>{empty_, pairs_, chart_}) {
    pages_->addWidget(page);
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 6, 6, 6);
  column->addWidget(chooser_, 0, Qt::AlignLeft);
  chooser_->setToolTip(tr("The figures of this experiment"));
  column->addWidget(pages_, 1);
  column->addWidget(numbers_);
  column->addWidget(help_);

  connect(chooser_, &QComboBox::activated, this, [this] {
    wanted_ = chooser_->currentData().toString();
    showChosen();
  });
  connect(pairs_, &PairMap::choiceClicked, this, &StudyView::choiceClicked);
}

void StudyView::setResults(const Problem& problem, std::shared_ptr<const Results> results) {
  problem_ = problem;
  results_ = std::move(results);
  solving_.cancel();
  solved_ = false;
  exact_.clear();
  wanted_.clear();
}

void StudyView::setSummary(const Summary& summary) {
  summary_ = summary;
  refresh();
}

void StudyView::showEvent(QShowEvent* /*event*/) {
  refresh();
}

void StudyView::refresh() {
  if (!isVisible() || !results_) {
    return;
  }
  if (problem_->subject.task().mdp && !std::exchange(solved_, true)) {
    solving_.run(
        [this, problem = *problem_](const RunControl& control) {
          return [this, exact = exactValuesOf(problem, control)] {
            exact_ = exact;
            refresh();
          };
        },
        [this](const QString& message) { help_->setText(message); });
  }
  figures_ = studyFigures(*problem_, *results_, summary_, exact_);
  pairs_->setPairs(*problem_, summary_);

  QList<std::pair<QString, QString>> entries;
  for (const Figure& figure : figures_) {
    if (figure.key == "execution") {
      entries.emplace_back(pairs_->accessibleName(), pairs_->objectName());
    }
    entries.emplace_back(displayText(figure.title), displayText(figure.key));
  }
  // An open list would close if it were filled again.
  if (chooser_->count() != entries.size() || chooser_->itemText(0) != entries.value(0).first) {
    chooser_->clear();
    for (const auto& [title, key] : entries) {
      chooser_->addItem(title, key);
    }
  }
  chooser_->setCurrentIndex(std::max(0, chooser_->findData(wanted_)));
  chooser_->setVisible(entries.size() > 1);
  showChosen();
}

void StudyView::showChosen() {
  const auto figure =
      std::ranges::find(figures_, chooser_->currentData().toString().toStdString(), &Figure::key);
  // More curves than two would leave the chart no room.
  const bool tabled = figure != figures_.end() && figure->discrete && figure->curves.size() <= 2;
  numbers_->setVisible(tabled);
  if (tabled) {
    numbers_->contents().setTable(figureTable(*figure));
  }
  if (figure != figures_.end()) {
    chart_->setPlot(plotOf(*figure));
    pages_->setCurrentWidget(chart_);
    help_->setText(displayText(figure->help));
  } else if (pairs_->hasFigure()) {
    pages_->setCurrentWidget(pairs_);
    help_->setText(
        (problem_->measuresInTwin() ? tr("These returns are the twin's. ") : QString()) +
        tr("Each k's final policy run at each k′: the mean over all runs, on a few episodes. The "
           "framed advice is for the first run's own policies, judged on many, so another cell can "
           "look better. Click a cell to watch it."));
  } else {
    empty_->setText(emptyText());
    pages_->setCurrentWidget(empty_);
    help_->clear();
  }
}

QString StudyView::emptyText() const {
  if (!problem_->evaluator) {
    return noSimulatorText(*problem_);
  }
  if (problem_->model) {
    return tr("Options are compared on the Curves and Results tabs.");
  }
  if (problem_->subject.task().mdp) {
    return tr("Solving the task…");
  }
  const bool hasPairs = problem_->pairPersistences.size() > 1 && !results_->isLearned();
  return hasPairs || problem_->experiment.collection.study != Study::None
             ? tr("When the first policies have finished, their returns are compared here. File > "
                  "Studies has each experiment of the paper.")
             : tr("This experiment has no more to show than its curves and its table. File > "
                  "Studies has each experiment of the paper.");
}

}  // namespace pfqi
