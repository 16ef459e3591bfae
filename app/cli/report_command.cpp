#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/report_json.hpp"
#include "app/cli/text_layout.hpp"
#include "core/experiment/settings.hpp"
#include "core/results/summary.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {
namespace {

std::string resultsTable(const Results& results, const Summary& summary, const Task& task) {
  std::vector<Column> columns{
      {"k", Align::Right}, {"Frequency", Align::Right}, {"Iteration", Align::Right}};
  for (const MetricInfo& info : metrics) {
    columns.push_back({std::string(info.title), Align::Right});
  }
  columns.push_back({"Selected", Align::Right});

  std::vector<Row> rows;
  for (std::size_t arm = 0; arm < summary.arms.size(); ++arm) {
    const int persistence = results.arms()[arm].persistence;
    const ArmSummary& armSummary = summary.arms[arm];
    Row row{fmt::to_string(persistence),
            frequencyText(task.controlHertz(results.experiment(), persistence)),
            fmt::to_string(armSummary.iteration)};
    for (const auto& estimate : armSummary.values.values) {
      row.push_back(estimate ? estimateText(*estimate) : "-");
    }
    row.push_back(fmt::to_string(armSummary.timesSelected));
    rows.push_back(std::move(row));
  }
  for (const BaselineSummary& baseline : summary.baselines) {
    Row& row = rows.emplace_back(Row{baseline.name, "", "", estimateText(baseline.expectedReturn)});
    row.resize(columns.size());
  }
  return tableText(columns, std::move(rows));
}

std::string reportText(const StoredResult& stored, const Task& task) {
  const Experiment& experiment = stored.results.experiment();
  const Summary summary = summarize(stored.results);
  std::string text = fmt::format(
      "{}, from the {} preset, seed {}. {}\n\n{}\n", task.title, presetName(experiment.preset),
      experiment.seed, experiment.runs == 1 ? "One run." : "Means over runs, with 95% intervals.",
      resultsTable(stored.results, summary, task));
  text += summary.recommendation
              ? recommendationText(*summary.recommendation, stored.results, task) + '\n'
              : "No recommendation: training has not reached a checkpoint for every k.\n";
  if (summary.selectionLoss) {
    text += fmt::format("Selection loss, the expected return given up by trusting B_k: {}.\n",
                        estimateText(*summary.selectionLoss));
  }
  for (const std::string& note : stored.notes) {
    text += fmt::format("Note: {}\n", note);
  }
  return text;
}

}  // namespace

void reportCommand(const std::filesystem::path& path, ReportFormat format) {
  const StoredResult stored = readResult(path, builtInTasks());
  const Task& task = findTask(builtInTasks(), stored.results.experiment().task);
  fmt::print("{}",
             format == ReportFormat::Json ? reportJson(stored, task) : reportText(stored, task));
}

}  // namespace pfqi::cli
