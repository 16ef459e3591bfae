#include "ui/study/save_chart.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/log/log_task.hpp"
#include "core/run/load_policies.hpp"
#include "core/store/result_file.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/study/pair_map.hpp"

namespace pfqi {
namespace {

std::vector<Figure> figuresOf(const std::filesystem::path& path, const Task& task,
                              const Results& results, const Summary& summary) {
  const Experiment& experiment = results.experiment();
  std::vector<Figure> figures = studyFigures(results, summary, exactValuesOf(task, experiment, {}));
  for (const Metric metric : metricsOf(task, experiment)) {
    Figure& figure = figures.emplace_back(learningFigure(metric, Effort::Iterations, summary));
    for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
      Curve curve = learningCurve(results, arm, metric, Effort::Iterations);
      if (results.arms()[arm].variant == mainVariant(experiment) && !curve.points.empty()) {
        figure.curves.push_back(std::move(curve));
      }
    }
  }
  if (valueFigure(task, experiment, {})) {
    const auto policies = PolicyArchive(path, task, experiment).latest(RunControl());
    figures.push_back(valueFigure(task, experiment, policies).value());
  }
  std::erase_if(figures, [](const Figure& figure) { return figure.curves.empty(); });
  return figures;
}

}  // namespace

void saveChart(const std::filesystem::path& result, std::span<const Task> tasks,
               const std::string& key, const QString& path) {
  const Results results = readResult(result, tasks).results;
  const Summary summary = summarize(results);
  std::vector<std::string> keys;

  PairMap pairs;
  pairs.setPairs(results, summary);
  if (pairs.hasFigure() && keys.emplace_back(pairs.objectName().toStdString()) == key) {
    pairs.resize(560, 400);
    pairs.save(path);
    return;
  }
  for (Figure& figure : figuresOf(result, taskOf(tasks, results.experiment()), results, summary)) {
    if (keys.emplace_back(figure.key) == key) {
      CurveChart chart;
      chart.setPlot(plotOf(std::move(figure)));
      chart.save(path);
      return;
    }
  }
  throw InputError(fmt::format("The result has no chart \"{}\". It has {}.", key,
                               keys.empty() ? "none yet" : fmt::to_string(fmt::join(keys, ", "))));
}

}  // namespace pfqi
