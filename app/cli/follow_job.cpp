#include "app/cli/follow_job.hpp"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "app/cli/progress_bar.hpp"
#include "core/base/text.hpp"

namespace pfqi::cli {
namespace {

std::atomic<bool> interrupted = false;

/// While it lives, Ctrl-C asks for a stop. A second one ends the program, as a silent pipe needs.
class InterruptCatcher {
 public:
  InterruptCatcher()
      : before_(std::signal(SIGINT, [](int) {
          interrupted = true;
          std::signal(SIGINT, SIG_DFL);
        })) {}
  ~InterruptCatcher() { std::signal(SIGINT, before_); }
  InterruptCatcher(const InterruptCatcher&) = delete;
  InterruptCatcher& operator=(const InterruptCatcher&) = delete;

 private:
  void (*before_)(int);
};

void watch(const std::stop_token& done, JobControl& control, std::string_view doing) {
  const ProgressBar bar;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any wake;
  while (!wake.wait_for(lock, done, std::chrono::milliseconds(100),
                        [&] { return done.stop_requested(); })) {
    if (interrupted) {
      control.stop();
    }
    bar.show(control.fraction(), doing);
  }
}

}  // namespace

void followJob(std::string_view doing, const std::function<void(JobControl&)>& job) {
  const InterruptCatcher catcher;
  JobControl control;
  const std::jthread watcher(watch, std::ref(control), doing);
  try {
    job(control);
    if (interrupted) {
      throw Stopped();
    }
  } catch (const Stopped&) {
    throw std::runtime_error(fmt::format("Stopped while {}.", lowerCase(doing)));
  }
}

}  // namespace pfqi::cli
