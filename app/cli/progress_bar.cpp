#include "app/cli/progress_bar.hpp"

#include <cmath>
#include <cstdio>
#include <string>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/base/standard_streams.hpp"

namespace pfqi::cli {
namespace {

constexpr const char* eraseToEnd = "\x1b[K";

std::size_t terminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string clockText(double seconds) {
  const long whole = std::lround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

ProgressBar::ProgressBar() : onTerminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(const Progress& progress) const {
  std::string activity;
  if (progress.phase != Phase::Learning) {
    activity = progress.phase == Phase::Judging ? "Judging the policies" : "Fitting the twin";
  } else if (progress.secondsLeft) {
    activity = fmt::format("{} left  {:.0f} iterations/s", clockText(*progress.secondsLeft),
                           progress.iterationsPerSecond);
  }
  show(progress.fraction, activity);
}

void ProgressBar::show(double fraction, std::string_view activity) const {
  if (!onTerminal_) {
    return;
  }
  constexpr int cells = 30;
  const std::string filled(static_cast<std::size_t>(fraction * cells), '#');
  const std::string line =
      fmt::format("[{:.<{}}] {:3}%  {}", filled, cells, static_cast<int>(fraction * 100), activity);
  // A line that wrapped could not be drawn over.
  tell(fmt::format("\r{}{}", line.substr(0, terminalWidth() - 1), eraseToEnd));
}

void ProgressBar::clear() const {
  if (onTerminal_) {
    std::fputc('\r', stderr);
    std::fputs(eraseToEnd, stderr);
  }
}

}  // namespace pfqi::cli
