#pragma once

#include <functional>
#include <memory>

#include <QTimer>
#include <QWidget>

#include "core/base/job_control.hpp"
#include "ui/document/background_jobs.hpp"

class QProgressBar;
class QPushButton;

namespace pfqi {

/// Does one job at a time on another thread, with its progress and a Stop button.
class JobProgress : public QWidget {
  Q_OBJECT

 public:
  using Job = std::function<BackgroundJobs::Answer(JobControl& control)>;

  JobProgress();
  ~JobProgress() override;

  /// Takes the place of the job under way.
  void run(const QString& doing, Job job);
  /// Nothing more is heard of the job.
  void cancel();

 Q_SIGNALS:
  void failed(const QString& message);
  /// By the user.
  void stopped();

 private:
  QProgressBar* bar_;
  QPushButton* stop_;
  QTimer timer_;
  std::shared_ptr<JobControl> control_ = std::make_shared<JobControl>();
  BackgroundJobs jobs_;
};

}  // namespace pfqi
