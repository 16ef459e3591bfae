#pragma once

#include <exception>
#include <functional>

#include <QObject>
#include <QThreadPool>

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

}  // namespace pfqi
