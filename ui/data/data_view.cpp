#include "ui/data/data_view.hpp"

#include <utility>

#include <QLabel>
#include <QVBoxLayout>

#include <fmt/format.h>

#include "core/batch/diagnose.hpp"
#include "ui/data/histogram_grid.hpp"
#include "ui/document/sameness.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

std::string openingWords(const Subject& subject) {
  if (subject.data().log) {
    return "The log has ";
  }
  return subject.task().onPrices && !subject.data().prices
             ? "On synthetic prices, the first run's batch has "
             : "The first run's batch has ";
}

}  // namespace

DataView::DataView(QWidget* parent)
    : QScrollArea(parent),
      counts_(makePlainLabel()),
      behaviour_(new Notice(Notice::Tone::Neutral)),
      findings_(new Notice(Notice::Tone::Warning)),
      grid_(new HistogramGrid) {
  setAccessibleName(tr("The batch"));
  counts_->setObjectName("data-counts");
  behaviour_->setObjectName("data-behaviour");
  findings_->setObjectName("data-findings");
  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(6, 6, 6, 0);
  column->addWidget(counts_);
  column->addWidget(behaviour_);
  column->addWidget(findings_);
  column->addWidget(grid_);
  column->addStretch();
  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void DataView::setProblem(const Problem& problem) {
  if (!problem_ || !areSame(*problem_, problem)) {
    problem_ = problem;
    stale_ = true;
    profile();
  }
}

void DataView::showEvent(QShowEvent* /*event*/) {
  profile();
}

void DataView::profile() {
  if (!isVisible() || !problem_ || !std::exchange(stale_, false)) {
    return;
  }
  counts_->setText(tr("Going through the batch…"));
  const std::optional<Behaviour>& behaviour = problem_->subject.behaviour();
  behaviour_->setMessage(behaviour ? displayText(behaviourText(*behaviour)) : QString());
  findings_->setMessage({});
  grid_->setHistograms({});
  job_.run(
      [this, problem = *problem_](const RunControl& control) {
        const auto batch = problem.firstBatch({}, control);
        return [this, counts = openingWords(problem.subject) + countsText(*batch, countsOf(*batch)),
                findings = fmt::to_string(
                    fmt::join(diagnose(*batch, problem.experiment.learning.layout), "\n")),
                histograms = histogramsOf(*batch, problem.spaces.stateNames, control)] {
          counts_->setText(displayText(counts));
          findings_->setMessage(QString::fromStdString(findings));
          grid_->setHistograms(histograms);
        };
      },
      [this](const QString& message) { counts_->setText(message); });
}

}  // namespace pfqi
