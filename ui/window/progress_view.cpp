#include "ui/window/progress_view.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>

#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

QString workText(const OpenExperiment& trained) {
  const Progress& progress = trained.progress;
  if (progress.phase == Phase::FittingTwin) {
    return ProgressView::tr("Fitting the twin…");
  }
  if (progress.phase == Phase::Judging) {
    return trained.problem.judge
               ? ProgressView::tr("Learning has ended. The judge is comparing the policies…")
               : ProgressView::tr("Finishing…");
  }
  const double rate = progress.iterationsPerSecond;
  if (rate <= 0) {
    return ProgressView::tr("Starting…");
  }
  const QString pace =
      ProgressView::tr("%1 iterations a second").arg(rate, 0, 'f', rate < 10 ? 1 : 0);
  return progress.secondsLeft
             ? ProgressView::tr("%1, about %2 left").arg(pace, durationText(*progress.secondsLeft))
             : pace;
}

}  // namespace

ProgressView::ProgressView(const Document& document, QWidget* parent)
    : QWidget(parent), document_(document), bar_(new QProgressBar), status_(makePlainLabel()) {
  bar_->setAccessibleName(tr("Progress of the training"));
  status_->setObjectName("status");
  status_->setWordWrap(false);
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  followTextSize(this, [this] {
    bar_->setFixedSize(fontMetrics().horizontalAdvance('0') * 33, fontMetrics().height() + 2);
    setMinimumHeight(bar_->height());
  });

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 0, 0, 0);
  row->addWidget(bar_);
  row->addWidget(status_, 1);
  connect(&document, &Document::statusChanged, this, &ProgressView::refresh);
  refresh();
}

void ProgressView::refresh() {
  bar_->setVisible(document_.inTraining() != nullptr);
  bar_->setValue(static_cast<int>(100 * reported().progress.fraction));
  status_->setText(statusText());
}

const OpenExperiment& ProgressView::reported() const {
  return document_.inTraining() != nullptr ? *document_.inTraining() : document_.shown();
}

QString ProgressView::statusText() const {
  const QString elapsed = durationText(reported().progress.elapsedSeconds);
  switch (reported().state) {
    case Document::State::Empty:
      return tr("Choose a task and press Run, or drop a log, a simulator or a result here.");
    case Document::State::Running:
      return workText(reported());
    case Document::State::Paused:
      return tr("Paused after %1.").arg(elapsed);
    case Document::State::Stopping:
      return tr("Stopping…");
    case Document::State::Finished:
      return tr("Finished in %1. %2").arg(elapsed, whereKept());
    case Document::State::Stopped:
      return tr("Stopped after %1. %2").arg(elapsed, whereKept());
    case Document::State::Failed:
      return tr("Failed after %1.").arg(elapsed);
    case Document::State::Opening:
      return tr("Loading the policies…");
    case Document::State::Opened:
      break;
  }
  return whereKept();
}

QString ProgressView::whereKept() const {
  return recent_runs::holds(reported().path)
             ? tr("The last %1 runs stay under File > Recent Runs; Save As keeps this one for "
                  "good.")
                   .arg(recent_runs::kept)
             : tr("This result is in %1").arg(pathText(reported().path));
}

}  // namespace pfqi
