#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/report_json.hpp"
#include "app/cli/text_layout.hpp"
#include "core/experiment/settings.hpp"
#include "core/log/log_task.hpp"
#include "core/results/result_table.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {
namespace {

std::string resultsTable(const ResultTable& table) {
  std::vector<Column> columns;
  for (const std::string& heading : table.headings) {
    columns.push_back({heading, Align::Right});
  }
  return tableText(columns, table.rows);
}

std::string reportText(const StoredResult& stored, const Task& task) {
  const Experiment& experiment = stored.results.experiment();
  const Summary summary = summarize(stored.results);
  std::string text = fmt::format(
      "{}, from the {} preset, seed {}. {}\n\n{}\n", task.title, presetName(experiment.preset),
      experiment.seed, experiment.runs == 1 ? "One run." : "Means over runs, with 95% intervals.",
      resultsTable({stored.results, summary, task}));
  text += summary.recommendation
              ? recommendationText(*summary.recommendation, stored.results, task) +
                    baselineText(summary) + '\n'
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
  const Task task = taskOf(builtInTasks(), stored.results.experiment());
  fmt::print("{}",
             format == ReportFormat::Json ? reportJson(stored, task) : reportText(stored, task));
}

}  // namespace pfqi::cli
