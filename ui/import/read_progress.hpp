#pragma once

#include <functional>
#include <memory>

#include <QTimer>
#include <QWidget>

#include "core/base/read_control.hpp"
#include "ui/document/background_jobs.hpp"

class QProgressBar;
class QPushButton;

namespace pfqi {

/// Does one reading at a time on another thread, with its progress and a Stop button.
class ReadProgress : public QWidget {
  Q_OBJECT

 public:
  using Job = std::function<BackgroundJobs::Answer(ReadControl& control)>;

  ReadProgress();
  ~ReadProgress() override;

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
  std::shared_ptr<ReadControl> control_ = std::make_shared<ReadControl>();
  BackgroundJobs jobs_;
};

}  // namespace pfqi
