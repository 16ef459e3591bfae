// Clicks Run in the real main window, and measures how long the GUI thread goes between ticks.
// Prints one JSON object, in seconds.
// Use a display, or xvfb-run: the offscreen platform leaves out the cost of showing the pixels.

#include <algorithm>
#include <iostream>
#include <optional>
#include <vector>

#include <QApplication>
#include <QElapsedTimer>
#include <QPushButton>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

#include "core/experiment/settings.hpp"
#include "envs/tasks.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/document/document.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/window/main_window.hpp"

namespace pfqi {
namespace {

constexpr std::chrono::milliseconds tickInterval{8};

/// The default Cartpole experiment, but for arguments such as "runs=2".
Experiment chosenExperiment(const QStringList& arguments) {
  Experiment experiment = findTask(builtInTasks(), "cartpole").preset(Preset::Quick);
  for (const QString& setting : arguments) {
    findSetting(setting.section('=', 0, 0).toStdString())
        .assign(experiment, setting.section('=', 1).toStdString());
  }
  return experiment;
}

nlohmann::json measure(const Experiment& experiment) {
  MainWindow window(builtInTasks());
  window.findChild<ExperimentForm*>()->setExperiment(Subject(builtInTasks(), experiment),
                                                     experiment);
  window.show();
  const auto* document = window.findChild<Document*>();
  const auto* chart = window.findChild<CurveChart*>("expected_return");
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
    if (document->inTraining() == nullptr) {
      loop.quit();
    }
  });

  clock.start();
  ticker.start(tickInterval);
  window.findChild<QPushButton*>("run")->click();
  loop.exec();

  if (document->shown().state != Document::State::Finished) {
    throw std::runtime_error(document->shown().error.toStdString());
  }
  std::ranges::sort(gaps);
  return {{"seconds", now},
          {"first_point", firstPoint.value_or(now)},
          {"tick_99", gaps[gaps.size() * 99 / 100]},
          {"tick_longest", gaps.back()}};
}

}  // namespace
}  // namespace pfqi

int main(int argc, char* argv[]) {
  const QTemporaryDir data;  // Keeps the user's recent runs as they are.
  qputenv("XDG_DATA_HOME", QFile::encodeName(data.path()));
  const QApplication application(argc, argv);
  std::cout << pfqi::measure(pfqi::chosenExperiment(QApplication::arguments().mid(1))) << '\n';
}
