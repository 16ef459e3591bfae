#include "ui/document/background_jobs.hpp"

#include <new>

#include "core/base/run_control.hpp"

namespace pfqi {

QString errorText(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    return QObject::tr("There is not enough memory.");
  } catch (const std::exception& exception) {
    return QString::fromUtf8(exception.what());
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

}  // namespace pfqi
