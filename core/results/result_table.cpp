#include "core/results/result_table.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/results/figure.hpp"
#include "core/results/number_text.hpp"

namespace pfqi {
namespace {

using Row = std::vector<TextTable::Cell>;

constexpr const char* noValue = "-";

std::vector<TextTable::Column> columnsOf(bool pfqi, bool timed, std::span<const Metric> shown) {
  std::vector<TextTable::Column> columns;
  if (pfqi) {
    columns = {{"Persistence", "The number of steps for which each action is held."}};
  } else {
    columns = {{"Options", "What the planner may choose, besides the primitive actions."}};
  }
  if (timed) {
    columns.push_back({"Control frequency", "Decisions a second.", true});
  }
  for (const Metric metric : shown) {
    columns.push_back({std::string(infoOf(metric).title), std::string(infoOf(metric).help)});
  }
  if (pfqi) {
    columns.push_back(
        {"Times selected", "The runs in which this k has the highest selection index.", true});
  }
  return columns;
}

}  // namespace

TextTable resultTable(const Problem& problem, const Summary& summary) {
  const bool pfqi = problem.batches != nullptr;
  const std::vector<Metric>& shown = problem.metrics;
  const bool timed = problem.spaces.stepSeconds > 0;
  TextTable table{columnsOf(pfqi, timed, shown)};
  if (problem.measuresInTwin()) {
    table.columns[timed ? 2 : 1] = {"Return in twin", std::string(twinReturnHelp)};
  }

  for (int index = 0; const Arm& arm : problem.arms) {
    const bool advised =
        summary.advice && summary.advice->favoursChoice() && summary.advice->choice.arm == index;
    const ArmSummary& values = summary.arms[index++];
    Row& row = table.rows.emplace_back(Row{{arm.name, advised}});
    if (const double step = problem.spaces.stepSeconds; step > 0) {
      row.push_back({rateText(step, arm.persistence)});
    }
    for (const Metric metric : shown) {
      const auto& estimate = values.values[metric];
      row.push_back({estimate ? estimateText(*estimate) : noValue,
                     metric == Metric::ExpectedReturn && values.amongBest});
    }
    if (pfqi) {
      row.push_back(
          {values.runs > 0 ? fmt::format("{} of {}", values.timesSelected, values.runs) : noValue});
    }
  }
  for (const auto& [baseline, earned] : summary.baselines) {
    Row& row = table.rows.emplace_back(table.columns.size());
    row[0] = {baseline.name()};
    row[timed ? 2 : 1] = {estimateText(earned)};
  }
  return table;
}

TextTable figureTable(const Figure& figure) {
  std::map<double, std::size_t> columnAt;
  for (const Curve& curve : figure.curves) {
    for (const CurvePoint& point : curve.points) {
      columnAt[point.x];
    }
  }
  TextTable table{{{figure.xTitle}}};
  for (auto& [x, column] : columnAt) {
    column = table.columns.size();
    table.columns.push_back({fmt::format("{:g}", x)});
  }
  for (const Curve& curve : figure.curves) {
    Row& row = table.rows.emplace_back(table.columns.size(), TextTable::Cell{noValue});
    row[0] = {curve.name};
    for (const CurvePoint& point : curve.points) {
      row[columnAt.at(point.x)] = {estimateText(point.value)};
    }
  }
  return table;
}

TextTable pairTable(const Results& results, const Summary& summary) {
  const std::vector<int>& persistences = results.experiment().persistences;
  TextTable table{{{"Learned at"}}};
  for (const int runAt : persistences) {
    table.columns.push_back({fmt::format("k' = {}", runAt)});
  }
  for (std::size_t arm = 0; arm < summary.arms.size(); ++arm) {
    const std::map<int, Estimate>& earned = summary.arms[arm].returnsAt;
    if (earned.empty()) {
      continue;
    }
    const Estimate best =
        std::ranges::max_element(earned, {}, [](auto& entry) { return entry.second.mean; })->second;
    Row& row = table.rows.emplace_back(Row{{results.arms()[arm].name}});
    for (const int runAt : persistences) {
      const auto found = earned.find(runAt);
      row.push_back(found == earned.end() ? TextTable::Cell{noValue}
                                          : TextTable::Cell{estimateText(found->second),
                                                            matches(found->second, best)});
    }
  }
  return table;
}

}  // namespace pfqi
