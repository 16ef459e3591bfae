#include "ui/study/save_chart.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "core/results/twin_report.hpp"
#include "core/run/policy_archive.hpp"
#include "core/store/result_file.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/results/rate_plot.hpp"
#include "ui/study/labelled_figures.hpp"
#include "ui/study/pair_map.hpp"

namespace pfqi {
namespace {

std::vector<Plot> plotsOf(const std::filesystem::path& path, const Problem& problem,
                          const Results& results, const Summary& summary) {
  std::vector<Figure> figures = studyFigures(problem, results, summary, exactValuesOf(problem, {}));
  for (const Metric metric : problem.metrics) {
    Figure& figure =
        figures.emplace_back(learningFigure(problem, metric, Effort::Iterations, summary));
    for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
      Curve curve = learningCurve(results, arm, metric, Effort::Iterations);
      if (results.arms()[arm].variant == mainVariant(problem.experiment) && !curve.points.empty()) {
        figure.curves.push_back(std::move(curve));
      }
    }
  }
  if (valueFigure(problem, {})) {
    const auto policies = PolicyArchive(path, problem).latest(RunControl());
    figures.push_back(valueFigure(problem, policies).value());
  }
  if (problem.twins && !problem.twins->check.stretches.empty()) {
    figures.push_back(twinStretchFigure(problem, 0, 0));
  }
  if (problem.twins) {
    figures.push_back(twinResponseFigure(problem, 0));
  }
  std::vector<Plot> plots{ratePlot(problem, summary)};
  for (Figure& figure : figures) {
    plots.push_back(plotOf(std::move(figure)));
  }
  std::erase_if(plots, [](const Plot& plot) { return plot.curves.empty(); });
  return plots;
}

}  // namespace

void saveChart(const std::filesystem::path& result, std::span<const Task> tasks,
               const std::string& key, const QString& path, FigureStyle style) {
  const StoredResult stored = readResult(result, tasks);
  const Results& results = stored.results;
  const Summary summary = summarize(results);
  std::vector<std::string> inputs = stored.problem.experiment.files();
  inputs.push_back(result);
  std::vector<std::string> keys;

  PairMap pairs;
  pairs.setPairs(stored.problem, summary);
  if (pairs.hasFigure() && keys.emplace_back(pairs.objectName().toStdString()) == key) {
    pairs.save(path, inputs, style);
    return;
  }
  std::deque<CurveChart> charts;
  std::vector<const CurveChart*> panels;
  for (Plot& plot : plotsOf(result, stored.problem, results, summary)) {
    CurveChart& chart = charts.emplace_back();
    chart.setPlot(std::move(plot));
    if (keys.emplace_back(chart.plot().key) == key) {
      chart.save(path, inputs, style);
      return;
    }
    if (chart.plot().metric && panels.size() < 4) {
      panels.push_back(&chart);
    }
  }
  if (!panels.empty() && keys.emplace_back("curves") == key) {
    style.allPanels = true;
    charts.front().setPanels(panels);
    charts.front().save(path, inputs, style);
    return;
  }
  throw InputError(fmt::format("The result has no chart \"{}\". It has {}.", key,
                               keys.empty() ? "none yet" : fmt::to_string(fmt::join(keys, ", "))));
}

}  // namespace pfqi
