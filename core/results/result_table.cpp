#include "core/results/result_table.hpp"

#include <fmt/format.h>

namespace pfqi {

ResultTable::ResultTable(const Results& results, const Summary& summary, const Task& task)
    : headings{"k", "Frequency", "Iteration"} {
  for (const MetricInfo& info : metrics) {
    headings.emplace_back(info.title);
  }
  headings.emplace_back("Selected");

  for (std::size_t arm = 0; arm < summary.arms.size(); ++arm) {
    const int persistence = results.arms()[arm].persistence;
    const ArmSummary& armSummary = summary.arms[arm];
    const auto hertz = task.controlHertz(results.experiment(), persistence);
    Row& row =
        rows.emplace_back(Row{fmt::to_string(persistence), hertz ? frequencyText(*hertz) : "-",
                              fmt::to_string(armSummary.iteration)});
    for (const auto& estimate : armSummary.values.values) {
      row.push_back(estimate ? estimateText(*estimate) : "-");
    }
    row.push_back(fmt::to_string(armSummary.timesSelected));
  }
  for (const BaselineSummary& baseline : summary.baselines) {
    rows.emplace_back(Row{baseline.name, "", "", estimateText(baseline.expectedReturn)})
        .resize(headings.size());
  }
  if (summary.recommendation) {
    recommendedRow = summary.recommendation->arm;
  }
}

}  // namespace pfqi
