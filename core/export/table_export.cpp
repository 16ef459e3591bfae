#include "core/export/table_export.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ostream.h>

#include "core/base/input_error.hpp"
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

std::string cellsOf(const Estimate& estimate) {
  return fmt::format("{},{},{}", estimate.mean, cellOf(estimate.ci95), estimate.samples);
}

template <class Item, class Text>
std::string joined(const std::vector<Item>& items, std::string_view separator, Text text) {
  std::vector<std::string> texts;
  std::ranges::transform(items, std::back_inserter(texts), std::identity(), text);
  return fmt::to_string(fmt::join(texts, separator));
}

/// A table's text is all the program's own, so only its own special characters can occur.
std::string latexText(std::string text) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [plain, latex] : {Spelling("-", "$-$"), {"±", "$\\pm$"}, {"B_k", "$B_k$"}}) {
    text = replaced(text, plain, latex);
  }
  return text == "$-$" ? "--" : text;
}

}  // namespace

void writeCurvesCsv(const Results& results, std::ostream& out) {
  // Only where k alone does not tell the arms apart.
  const bool named = results.experiment().collection.study != Study::None ||
                     results.experiment().algorithm == Algorithm::Ofvi;
  fmt::print(out, "k,run,iteration,metric,value{}\n", named ? ",arm" : "");
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    const Arm& own = results.arms()[arm];
    const std::string name = named ? ',' + csvCell(own.name) : "";
    for (int run = 0; run < results.experiment().runs; ++run) {
      for (const auto& [iteration, checkpoint] : results.history(arm, run)) {
        for (const MetricInfo& info : metrics) {
          if (const auto& value = checkpoint.values[info.metric]) {
            fmt::print(out, "{},{},{},{},{}{}\n", cellOf(own.k()), run + 1, iteration, info.key,
                       *value, name);
          }
        }
      }
    }
  }
}

void writeTableCsv(const Problem& problem, const Summary& summary, std::ostream& out) {
  out << "policy,k,frequency_hz,iteration,times_selected,metric,mean,ci95,runs\n";
  for (std::size_t index = 0; index < summary.arms.size(); ++index) {
    const Arm& arm = problem.arms[index];
    const ArmSummary& values = summary.arms[index];
    for (const MetricInfo& info : metrics) {
      if (const auto& estimate = values.values[info.metric]) {
        fmt::print(out, "{},{},{},{},{},{},{}\n", csvCell(arm.name), cellOf(arm.k()),
                   cellOf(problem.spaces.hertzAt(arm.persistence)), values.iteration,
                   values.timesSelected, info.key, cellsOf(*estimate));
      }
    }
  }
  for (const auto& [baseline, earned] : summary.baselines) {
    fmt::print(out, "{},,,,,expected_return,{}\n", csvCell(baseline.name()), cellsOf(earned));
  }
}

void writeStudyCsv(const Results& results, std::span<const ExactPersistence> exact,
                   std::ostream& out) {
  out << "figure,series,x,mean,ci95,runs\n";
  const Summary summary = summarize(results);
  const std::vector<Figure> figures = studyFigures(results, summary, exact);
  if (figures.empty()) {
    throw InputError("This result has no figures of a study.");
  }
  for (const Figure& figure : figures) {
    for (const Curve& curve : figure.curves) {
      for (const CurvePoint& point : curve.points) {
        fmt::print(out, "{},{},{},{}\n", figure.key, csvCell(curve.name), point.x,
                   cellsOf(point.value));
      }
    }
  }
  for (std::size_t arm = 0; arm < summary.arms.size(); ++arm) {
    for (const auto& [runAt, earned] : summary.arms[arm].returnsAt) {
      fmt::print(out, "pairs,{},{},{}\n", results.arms()[arm].name, runAt, cellsOf(earned));
    }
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

void writeMarkdown(const TextTable& table, std::ostream& out) {
  fmt::print(out, "| {} |\n|{}|\n", joined(table.columns, " | ", &TextTable::Column::title),
             joined(table.columns, "|", [](auto&) { return "--:"; }));
  for (const auto& row : table.rows) {
    fmt::print(out, "| {} |\n", joined(row, " | ", [](const TextTable::Cell& cell) {
                 return cell.bold ? "**" + cell.text + "**" : cell.text;
               }));
  }
}

void writeLatex(const TextTable& table, std::ostream& out) {
  fmt::print(out, "\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline\n",
             std::string(table.columns.size(), 'r'),
             joined(table.columns, " & ", [](auto& column) { return latexText(column.title); }));
  for (const auto& row : table.rows) {
    fmt::print(out, "{} \\\\\n", joined(row, " & ", [](const TextTable::Cell& cell) {
                 return cell.bold ? "\\textbf{" + latexText(cell.text) + '}' : latexText(cell.text);
               }));
  }
  out << "\\hline\n\\end{tabular}\n";
}

}  // namespace pfqi
