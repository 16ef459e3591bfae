#include "app/cli/reading.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "app/cli/progress_bar.hpp"
#include "core/base/text.hpp"
#include "core/experiment/settings.hpp"
#include "core/problem/experiment_text.hpp"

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

void watch(const std::stop_token& done, ReadControl& control) {
  const ProgressBar bar;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any wake;
  while (!wake.wait_for(lock, done, std::chrono::milliseconds(100),
                        [&] { return done.stop_requested(); })) {
    if (interrupted) {
      control.stop();
    }
    bar.show(control.fraction(), "Reading");
  }
}

std::size_t lettersIn(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

void followReading(const LogSource& source, const std::function<void(ReadControl&)>& read) {
  const InterruptCatcher catcher;
  ReadControl control;
  const std::jthread watcher(watch, std::ref(control));
  try {
    read(control);
    if (interrupted) {
      throw Stopped();
    }
  } catch (const Stopped&) {
    throw std::runtime_error("Stopped while reading.");
  } catch (const LogRefusal& refusal) {
    throw InputError(obstacleText(refusal.obstacle(), source));
  }
}

std::string obstacleText(const Obstacle& obstacle, const LogSource& source) {
  std::string text = obstacle.message;
  if (obstacle.length > 0) {
    const std::string formula = oneLine(findSetting(obstacle.setting).text({.log = source}));
    const std::size_t start = std::min(obstacle.position, formula.size());
    const std::string flag = fmt::format("  --{} ", obstacle.setting);
    text += fmt::format("\n{}{}\n{}{}", flag, formula,
                        std::string(flag.size() + lettersIn(formula.substr(0, start)), ' '),
                        std::string(lettersIn(formula.substr(start, obstacle.length)), '^'));
  } else if (obstacle.answers.empty() && !obstacle.setting.empty()) {
    text += fmt::format(" The flag is --{}.", obstacle.setting);
  }
  for (const auto& [label, settings] : obstacle.answers) {
    text += fmt::format("\n  {}:", label);
    for (const auto& [key, value] : settings) {
      text += flagText(key, value);
    }
  }
  return text;
}

}  // namespace pfqi::cli
