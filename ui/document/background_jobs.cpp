#include "ui/document/background_jobs.hpp"

#include "core/base/error_text.hpp"

namespace pfqi {

QString errorText(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& exception) {
    return QString::fromStdString(errorText(exception));
  }
}

BackgroundJobs::BackgroundJobs() {
  // A new job should not queue behind those whose answers were dropped, even on one core.
  pool_.setMaxThreadCount(4);
}

void BackgroundJobs::run(std::function<Answer()> job, ErrorHandler onError) {
  pool_.start([this, job = std::move(job), onError = std::move(onError), started = generation_] {
    Answer answer;
    try {
      answer = job();
    } catch (const Stopped&) {
      return;
    } catch (const std::exception&) {
      answer = [onError, message = errorText(std::current_exception())] { onError(message); };
    }
    QMetaObject::invokeMethod(this, [this, answer = std::move(answer), started] {
      if (started == generation_) {
        answer();
      }
    });
  });
}

void LatestJob::run(std::function<BackgroundJobs::Answer(const RunControl&)> job,
                    BackgroundJobs::ErrorHandler onError) {
  cancel();
  jobs_.run(
      [job = std::move(job), control = control_] {
        control->poll();
        return job(*control);
      },
      std::move(onError));
}

void LatestJob::cancel() {
  jobs_.dropAnswers();
  std::exchange(control_, std::make_shared<RunControl>())->stop();
}

}  // namespace pfqi
