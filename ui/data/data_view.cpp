#include "ui/data/data_view.hpp"

#include <utility>

#include <QLabel>
#include <QVBoxLayout>

#include <fmt/format.h>

#include "core/batch/collect.hpp"
#include "core/batch/diagnose.hpp"
#include "ui/data/histogram_grid.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

DataView::DataView(QWidget* parent)
    : QScrollArea(parent),
      counts_(makePlainLabel()),
      findings_(new Notice(Notice::Tone::Warning)),
      grid_(new HistogramGrid) {
  setAccessibleName(tr("The batch"));
  counts_->setObjectName("data-counts");
  findings_->setObjectName("data-findings");
  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(6, 6, 6, 0);
  column->addWidget(counts_);
  column->addWidget(findings_);
  column->addWidget(grid_);
  column->addStretch();
  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void DataView::setExperiment(const Task& task, const Experiment& experiment) {
  if (std::exchange(experiment_, experiment) != experiment) {
    task_ = task;
    stale_ = true;
    profile();
  }
}

void DataView::showEvent(QShowEvent* /*event*/) {
  profile();
}

void DataView::profile() {
  if (!isVisible() || !experiment_ || !std::exchange(stale_, false)) {
    return;
  }
  counts_->setText(tr("Going through the batch…"));
  findings_->setMessage({});
  grid_->setHistograms({});
  job_.run(
      [this, task = task_, experiment = *experiment_](const RunControl& control) {
        const auto batch = batchOf(task, experiment, 0, control);
        const std::string source = experiment.log ? "The log has "
                                   : task.takesPrices && !experiment.prices
                                       ? "On synthetic prices, the first run's batch has "
                                       : "The first run's batch has ";
        return [this, counts = source + countsText(*batch, countsOf(*batch)),
                findings = fmt::to_string(fmt::join(diagnose(*batch, experiment.layout), "\n")),
                histograms = histogramsOf(*batch, task.stateNames, control)] {
          counts_->setText(displayText(counts));
          findings_->setMessage(QString::fromStdString(findings));
          grid_->setHistograms(histograms);
        };
      },
      [this](const QString& message) { counts_->setText(message); });
}

}  // namespace pfqi
