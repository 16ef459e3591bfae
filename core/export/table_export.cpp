#include "core/export/table_export.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ostream.h>

#include "core/base/text.hpp"
#include "core/csv/csv_text.hpp"

namespace pfqi {
namespace {

std::string cellOf(std::optional<double> value) {
  return value ? fmt::to_string(*value) : "";
}

std::string numbered(std::string_view stem, std::size_t count) {
  std::string names;
  for (std::size_t index = 0; index < count; ++index) {
    names += fmt::format("{}{},", stem, index);
  }
  return names;
}

/// The table's text is all the program's own, so only its own special characters can occur.
template <class Cell>
std::string joined(const ResultTable::Row& row, std::string_view separator, Cell cell) {
  std::vector<std::string> cells;
  std::ranges::transform(row, std::back_inserter(cells), cell);
  return fmt::to_string(fmt::join(cells, separator));
}

std::string latexText(std::string text) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [plain, latex] : {Spelling("-", "$-$"), {"±", "$\\pm$"}, {"B_k", "$B_k$"}}) {
    text = replaced(text, plain, latex);
  }
  return text == "$-$" ? "--" : text;
}

}  // namespace

void writeCurvesCsv(const Results& results, std::ostream& out) {
  out << "k,run,iteration,metric,value\n";
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    for (int run = 0; run < results.experiment().runs; ++run) {
      for (const auto& [iteration, checkpoint] : results.history(arm, run)) {
        for (const MetricInfo& info : metrics) {
          if (const auto& value = checkpoint.values[info.metric]) {
            fmt::print(out, "{},{},{},{},{}\n", results.arms()[arm].persistence, run + 1, iteration,
                       info.key, *value);
          }
        }
      }
    }
  }
}

void writeTableCsv(const Results& results, const Task& task, std::ostream& out) {
  const auto cells = [](const Estimate& estimate) {
    return fmt::format("{},{},{}", estimate.mean, cellOf(estimate.ci95), estimate.runs);
  };
  out << "policy,k,frequency_hz,iteration,times_selected,metric,mean,ci95,runs\n";
  const Summary summary = summarize(results);
  for (std::size_t index = 0; index < summary.arms.size(); ++index) {
    const Arm& arm = results.arms()[index];
    const ArmSummary& values = summary.arms[index];
    for (const MetricInfo& info : metrics) {
      if (const auto& estimate = values.values[info.metric]) {
        fmt::print(out, "{},{},{},{},{},{},{}\n", csvCell(arm.name), arm.persistence,
                   cellOf(task.controlHertz(results.experiment(), arm.persistence)),
                   values.iteration, values.timesSelected, info.key, cells(*estimate));
      }
    }
  }
  for (const BaselineSummary& baseline : summary.baselines) {
    fmt::print(out, "{},,,,,expected_return,{}\n", csvCell(baseline.name),
               cells(baseline.expectedReturn));
  }
}

void writeBatchCsv(const Batch& batch, bool actionsByNumber, std::ostream& out,
                   const RunControl& control) {
  fmt::print(out, "episode,{}action,reward,{}terminated,truncated\n",
             numbered("s", batch.stateSize), numbered("next_s", batch.stateSize));
  std::vector<std::string> actions(batch.actions.size());
  for (Action action = 0; action < batch.actions.size(); ++action) {
    actions[action] =
        actionsByNumber ? fmt::to_string(action) : csvCell(batch.actions.fullLabel(action));
  }
  std::size_t number = 0;
  for (const std::span<const Transition> episode : batch.episodes()) {
    for (const Transition& step : episode) {
      control.poll();
      fmt::print(out, "{},{},{},{},{},{:d},{:d}\n", number, fmt::join(batch.state(step.state), ","),
                 actions[step.action], step.reward, fmt::join(batch.state(step.next), ","),
                 step.terminal, &step == &episode.back() && !step.terminal);
    }
    ++number;
  }
}

void writeMarkdown(const ResultTable& table, std::ostream& out) {
  fmt::print(out, "| {} |\n|{}|\n", fmt::join(table.headings, " | "),
             joined(table.headings, "|", [](auto&) { return "--:"; }));
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const auto cell = [&](const std::string& text) {
      return row == table.recommendedRow ? "**" + text + "**" : text;
    };
    fmt::print(out, "| {} |\n", joined(table.rows[row], " | ", cell));
  }
}

void writeLatex(const ResultTable& table, std::ostream& out) {
  fmt::print(out, "\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline\n",
             std::string(table.headings.size(), 'r'), joined(table.headings, " & ", latexText));
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const auto cell = [&](const std::string& text) {
      return row == table.recommendedRow ? "\\textbf{" + latexText(text) + '}' : latexText(text);
    };
    fmt::print(out, "{} \\\\\n", joined(table.rows[row], " & ", cell));
  }
  out << "\\hline\n\\end{tabular}\n";
}

}  // namespace pfqi
