// Clicks Run in the real main window, and measures how long the GUI thread goes between ticks.
// Use a display, or xvfb-run: the offscreen platform leaves out the cost of showing the pixels.

#include <algorithm>
#include <ctime>
#include <optional>
#include <vector>

#include <QApplication>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QPushButton>
#include <QTemporaryDir>

#include <fmt/format.h>

#include "core/experiment/settings.hpp"
#include "envs/tasks.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/document/document.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/window/main_window.hpp"

namespace pfqi {
namespace {

constexpr std::chrono::milliseconds tickInterval{8};

double threadCpuSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

Experiment chosenExperiment(const QCommandLineParser& parser) {
  Experiment experiment = findTask(builtInTasks(), "cartpole").preset(Preset::Quick);
  if (!parser.isSet("default")) {
    experiment.persistences = {1, 2, 4, 8, 16, 32, 64, 128, 256};
    experiment.runs = 20;
  }
  for (const QString& setting : parser.positionalArguments()) {
    findSetting(setting.section('=', 0, 0).toStdString())
        .assign(experiment, setting.section('=', 1).toStdString());
  }
  return experiment;
}

void printGaps(std::vector<double> gaps) {
  std::ranges::sort(gaps);
  const auto milliseconds = [&](std::size_t percent) {
    return 1000 * gaps[(gaps.size() - 1) * percent / 100];
  };
  fmt::print("gaps between {} ticks of {} ms: median {:.1f} ms, 99% {:.1f} ms, longest {:.1f} ms\n",
             gaps.size(), tickInterval.count(), milliseconds(50), milliseconds(99),
             milliseconds(100));
}

/// Returns whether the experiment finished.
bool measure(const Experiment& experiment) {
  MainWindow window(builtInTasks());
  window.findChild<ExperimentForm*>()->setExperiment(experiment);
  window.show();
  const auto* document = window.findChild<Document*>();
  const auto* chart = window.findChild<CurveChart*>();
  QEventLoop loop;
  QTimer::singleShot(500, &loop, &QEventLoop::quit);  // Lets the window appear.
  loop.exec();

  QElapsedTimer clock;
  double now = 0;
  std::vector<double> gaps;
  std::optional<double> firstPoint;
  QTimer ticker;
  ticker.setTimerType(Qt::PreciseTimer);
  ticker.callOnTimeout([&] {
    const double before = std::exchange(now, 1e-9 * static_cast<double>(clock.nsecsElapsed()));
    gaps.push_back(now - before);
    if (!firstPoint && !chart->plot().curves.empty()) {
      firstPoint = now;
    }
    if (!document->isTraining()) {
      loop.quit();
    }
  });

  const double cpuBefore = threadCpuSeconds();
  clock.start();
  ticker.start(tickInterval);
  window.findChild<QPushButton*>("run")->click();
  loop.exec();

  fmt::print("Cartpole, {} k, {} runs\n", experiment.persistences.size(), experiment.runs);
  fmt::print("click to first point: {:.2f} s\n", firstPoint.value_or(now));
  fmt::print("click to end: {:.2f} s\n", now);
  fmt::print("GUI thread: {:.1f}% of a core\n", 100 * (threadCpuSeconds() - cpuBefore) / now);
  printGaps(std::move(gaps));
  return document->state() == Document::State::Finished;
}

}  // namespace
}  // namespace pfqi

int main(int argc, char* argv[]) {
  const QTemporaryDir data;  // Keeps the user's recent runs as they are.
  qputenv("XDG_DATA_HOME", QFile::encodeName(data.path()));
  const QApplication application(argc, argv);
  QCommandLineParser parser;
  parser.setApplicationDescription("Times Cartpole in the window, with 9 k and 20 runs.");
  parser.addHelpOption();
  parser.addOption({"default", "Time the default experiment instead."});
  parser.addPositionalArgument("KEY=VALUE", "A setting to change, such as runs=2.",
                               "[KEY=VALUE...]");
  parser.process(application);
  return pfqi::measure(pfqi::chosenExperiment(parser)) ? 0 : 1;
}
