#pragma once

#include <exception>
#include <functional>
#include <memory>

#include <QObject>
#include <QThreadPool>

#include "core/base/run_control.hpp"

namespace pfqi {

/// The text to show for an exception.
QString errorText(const std::exception_ptr& error);

/// Keeps slow work off the GUI thread. The destructor waits for the work and drops its answers.
class BackgroundJobs : public QObject {
 public:
  /// What to do on the GUI thread with a job's outcome.
  using Answer = std::function<void()>;
  using ErrorHandler = std::function<void(const QString& message)>;

  BackgroundJobs();

  /// Calls `job` on another thread, then on this one its answer or, if it threw, `onError`.
  /// Nothing is heard of a job that was stopped.
  void run(std::function<Answer()> job, ErrorHandler onError);
  /// For a job that has no answer and throws nothing.
  void run(std::function<void()> job) { pool_.start(std::move(job)); }
  /// The jobs started so far still finish, but nothing is heard of them.
  void dropAnswers() { ++generation_; }

 private:
  int generation_ = 0;
  QThreadPool pool_;
};

/// Jobs of which only the latest matters. Starting one stops the last, and so does the destructor.
class LatestJob {
 public:
  ~LatestJob() { cancel(); }

  void run(std::function<BackgroundJobs::Answer(const RunControl&)> job,
           BackgroundJobs::ErrorHandler onError);
  void cancel();

 private:
  std::shared_ptr<RunControl> control_ = std::make_shared<RunControl>();
  BackgroundJobs jobs_;
};

}  // namespace pfqi
