#include "ui/document/job_progress.hpp"

#include <utility>

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace pfqi {
namespace {

using namespace std::chrono_literals;

constexpr int steps = 1000;

}  // namespace

JobProgress::JobProgress() : bar_(new QProgressBar), stop_(new QPushButton(tr("Stop"))) {
  bar_->setRange(0, steps);
  stop_->setObjectName("stop-job");
  stop_->setAutoDefault(false);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(bar_, 1);
  row->addWidget(stop_);
  cancel();

  // It appears only at the first tick, so that a quick job causes no flicker.
  timer_.callOnTimeout(this, [this] {
    bar_->setValue(static_cast<int>(control_->fraction() * steps));
    bar_->show();
    stop_->show();
  });
  connect(stop_, &QPushButton::clicked, this, [this] {
    cancel();
    Q_EMIT stopped();
  });
}

JobProgress::~JobProgress() {
  control_->stop();
}

void JobProgress::run(const QString& doing, Job job) {
  cancel();
  bar_->setFormat(tr("%1, %p%").arg(doing));
  timer_.start(150ms);
  jobs_.run(
      [this, job = std::move(job), control = control_] {
        return [this, answer = job(*control)] {
          cancel();
          answer();
        };
      },
      [this](const QString& message) {
        cancel();
        Q_EMIT failed(message);
      });
}

void JobProgress::cancel() {
  jobs_.dropAnswers();
  std::exchange(control_, std::make_shared<JobControl>())->stop();
  timer_.stop();
  bar_->hide();
  stop_->hide();
}

}  // namespace pfqi
