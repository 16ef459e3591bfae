// Clicks Run in the real main window, or opens a result and its map, and measures how long that
// takes and how long the GUI thread goes between ticks. Prints one JSON object, in seconds.
// Use a display, or xvfb-run: the offscreen platform leaves out the cost of showing the pixels.

#include <algorithm>
#include <functional>
#include <iostream>
#include <vector>

#include <QApplication>
#include <QElapsedTimer>
#include <QPushButton>
#include <QTabWidget>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

#include "core/experiment/settings.hpp"
#include "envs/tasks.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/document/document.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/map/map_canvas.hpp"
#include "ui/map/map_view.hpp"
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

void letAppear(MainWindow& window) {
  window.show();
  QEventLoop loop;
  QTimer::singleShot(500, &loop, &QEventLoop::quit);
  loop.exec();
}

/// Starts something, and ticks until isOver(seconds so far).
nlohmann::json waitFor(const std::function<void()>& start,
                       const std::function<bool(double)>& isOver) {
  QEventLoop loop;
  QElapsedTimer clock;
  double now = 0;
  std::vector<double> gaps;
  QTimer ticker;
  ticker.setTimerType(Qt::PreciseTimer);
  ticker.callOnTimeout([&] {
    const double before = std::exchange(now, 1e-9 * static_cast<double>(clock.nsecsElapsed()));
    gaps.push_back(now - before);
    if (isOver(now)) {
      loop.quit();
    }
  });
  clock.start();
  ticker.start(tickInterval);
  start();
  loop.exec();
  std::ranges::sort(gaps);
  return {
      {"seconds", now}, {"tick_99", gaps[gaps.size() * 99 / 100]}, {"tick_longest", gaps.back()}};
}

nlohmann::json measureTraining(const Experiment& experiment) {
  MainWindow window(builtInTasks());
  window.findChild<ExperimentForm*>()->setExperiment(Subject(builtInTasks(), experiment),
                                                     experiment);
  letAppear(window);
  const auto* document = window.findChild<Document*>();
  const auto* chart = window.findChild<CurveChart*>("expected_return");
  double firstPoint = 0;
  nlohmann::json json = waitFor([&] { window.findChild<QPushButton*>("run")->click(); },
                                [&](double now) {
                                  firstPoint =
                                      firstPoint == 0 && chart->hasFigure() ? now : firstPoint;
                                  return document->inTraining() == nullptr;
                                });
  if (document->shown().state != Document::State::Finished) {
    throw std::runtime_error(document->shown().error.toStdString());
  }
  json["first_point"] = firstPoint;
  return json;
}

nlohmann::json measureOpening(const std::string& result) {
  MainWindow window(builtInTasks());
  letAppear(window);
  const auto* document = window.findChild<Document*>();
  const auto* canvas = window.findChild<MapCanvas*>();
  return {
      {"opening",
       waitFor([&] { window.open({result}); },
               [&](double) { return document->shown().state == Document::State::Opened; })},
      {"map",
       waitFor(
           [&] { window.findChild<QTabWidget*>()->setCurrentWidget(window.findChild<MapView*>()); },
           [&](double) { return canvas->hasFigure(); })}};
}

}  // namespace
}  // namespace pfqi

int main(int argc, char* argv[]) {
  const QTemporaryDir data;  // Keeps the user's recent runs as they are.
  qputenv("XDG_DATA_HOME", QFile::encodeName(data.path()));
  const QApplication application(argc, argv);
  const QStringList arguments = QApplication::arguments().mid(1);
  std::cout << (arguments.value(0).endsWith(".pfqi")
                    ? pfqi::measureOpening(arguments.front().toStdString())
                    : pfqi::measureTraining(pfqi::chosenExperiment(arguments)))
            << '\n';
}
