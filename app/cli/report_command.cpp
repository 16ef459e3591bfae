#include <set>

#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/report_json.hpp"
#include "app/cli/text_layout.hpp"
#include "core/experiment/settings.hpp"
#include "core/results/advice_text.hpp"
#include "core/results/number_text.hpp"
#include "core/results/result_table.hpp"
#include "core/results/twin_report.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {
namespace {

/// A terminal has no bold that survives a pipe, so a star stands for it.
std::string starredText(const TextTable& table) {
  std::vector<Column> columns;
  for (const TextTable::Column& column : table.columns) {
    columns.push_back({column.title, columns.empty() ? Align::Left : Align::Right});
  }
  std::vector<Row> rows;
  for (const auto& cells : table.rows) {
    Row& row = rows.emplace_back();
    for (const auto& [text, bold] : cells) {
      row.push_back(bold && !row.empty() ? '*' + text : text);
    }
  }
  return tableText(columns, rows);
}

/// A row for each curve, and a column for each x.
TextTable tableOf(const Figure& figure) {
  std::set<double> xs;
  for (const Curve& curve : figure.curves) {
    std::ranges::transform(curve.points, std::inserter(xs, xs.end()), &CurvePoint::x);
  }
  TextTable table{{{figure.xTitle}}};
  for (const double x : xs) {
    table.columns.push_back({fmt::to_string(x)});
  }
  for (const Curve& curve : figure.curves) {
    auto& row = table.rows.emplace_back(table.columns.size());
    row[0] = {curve.name};
    for (const CurvePoint& point : curve.points) {
      row[1 + std::distance(xs.begin(), xs.find(point.x))] = {estimateText(point.value)};
    }
  }
  return table;
}

std::string studyText(const StoredResult& stored, const Summary& summary,
                      std::span<const Figure> figures) {
  std::string text;
  if (const TextTable pairs = pairTable(stored.results, summary); !pairs.rows.empty()) {
    text += fmt::format("\nReturn of each policy when run at k'{}\n{}",
                        stored.problem.measuresInTwin() ? ", in the twin" : "", starredText(pairs));
  }
  for (const Figure& figure : figures) {
    if (figure.key != "execution") {  // The pairs have said it.
      text += fmt::format("\n{}\n{}", figure.title, starredText(tableOf(figure)));
    }
  }
  return text;
}

/// The judge's own evidence. B_k's advice has none beyond the tables above.
std::string ratesText(const Problem& problem, const Summary& summary) {
  const Figure figure = rateFigure(problem, summary);
  if (figure.curves.empty() || summary.advice->judge == JudgeKind::Index) {
    return {};
  }
  TextTable table{{{"Run at"}, {"Control frequency"}, {"Best policy"}, {"Return"}}};
  for (const auto& [choice, earned] : summary.advice->rates) {
    const double step = problem.spaces.stepSeconds;
    table.rows.push_back(
        {{fmt::format("k' = {}", choice.runAt)},
         {step > 0 ? rateText(step, choice.runAt) : "-"},
         {problem.arms[choice.arm].name},
         {estimateText(earned), figure.advised && figure.advised->choice == choice}});
  }
  if (figure.curves.size() > 1) {
    table.columns.push_back({figure.curves.back().name});
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const Baseline slowed{.kind = Baseline::Kind::Controller,
                            .persistence = summary.advice->rates[row].choice.runAt};
      const auto found =
          std::ranges::find(summary.advice->baselines, slowed, &BaselineEstimate::baseline);
      table.rows[row].push_back(
          {found == summary.advice->baselines.end() ? "-" : estimateText(found->earned)});
    }
  }
  return fmt::format("\n{}, on fresh starts{}\n{}", figure.title,
                     figure.advised ? " (* advised)" : "", starredText(table));
}

std::string twinText(const StoredResult& stored, const Summary& summary) {
  const Problem& problem = stored.problem;
  std::string text;
  for (const std::string& line : twinLines(problem, summary)) {
    text += line + '\n';
  }
  if (problem.twins) {
    text += starredText(twinErrorTable(problem));
  }
  if (const auto losses = judgeLosses(problem, stored.results, summary); !losses.empty()) {
    text += "\nWhat each way of choosing from the batch alone loses in the real simulator\n" +
            starredText(judgeLossTable(problem, losses));
  }
  return text.empty() ? text : '\n' + text;
}

std::string adviceLines(const AdviceText& text) {
  return fmt::format("{}\n{}\n{}{}", text.headline, text.evidence, text.aside,
                     text.aside.empty() ? "" : "\n");
}

std::string progressText(const StoredResult& stored, const Summary& summary) {
  if (stored.shard.count > 1) {
    return fmt::format("This is shard {}, {}. `pfqi merge` joins the shards.\n",
                       stored.shard.text(), stored.isFinished() ? "finished" : "unfinished");
  }
  if (stored.results.isLearned() && !stored.isFinished()) {
    return "Judging has not finished.\n";
  }
  std::vector<int> iterations(summary.arms.size());
  std::ranges::transform(summary.arms, iterations.begin(), &ArmSummary::iteration);
  return stored.isFinished() ? ""
                             : fmt::format(
                                   "Training has not finished. The rows are from iterations "
                                   "{}.\n",
                                   fmt::join(iterations, ", "));
}

std::string reportText(const StoredResult& stored, const Summary& summary,
                       std::span<const Figure> figures) {
  const Experiment& experiment = stored.results.experiment();
  std::string text =
      fmt::format("{}, from the {} preset, seed {}. {}\n\n{}", stored.problem.subject.task().title,
                  presetName(experiment.preset), experiment.seed,
                  experiment.runs == 1 ? "One run." : "Means over runs, with 95% intervals.",
                  starredText(resultTable(stored.problem, summary)));
  if (std::ranges::any_of(summary.arms, &ArmSummary::amongBest)) {
    text += "* The best return, and any that Welch's t-test does not separate from it.\n";
  }
  text += studyText(stored, summary, figures) + twinText(stored, summary) +
          ratesText(stored.problem, summary) + '\n';
  text += summary.advice ? adviceLines(adviceText(stored.problem, stored.results, summary))
                         : "No advice: training has not reached a checkpoint for every k.\n";
  if (summary.selectionLoss && !stored.problem.measuresInTwin()) {
    text += selectionLossText(summary) + '\n';
  }
  text += progressText(stored, summary);
  return text;
}

std::string notesText(const StoredResult& stored, std::span<const std::string> told) {
  std::string text;
  const auto add = [&](std::string_view kind, const std::string& note) {
    if (std::ranges::count(told, note) == 0) {
      text += fmt::format("{}: {}\n", kind, note);
    }
  };
  if (const auto& log = stored.problem.subject.data().log) {
    for (const std::string& reading : log->readings) {
      add("Log", reading);
    }
  }
  for (const Note& note : stored.notes) {
    add("Note", note.text);
  }
  return text;
}

}  // namespace

void reportCommand(const std::filesystem::path& path, ReportFormat format,
                   std::span<const std::string> told) {
  const StoredResult stored = readResult(path, builtInTasks());
  const Summary summary = summarize(stored.results);
  const std::vector<Figure> figures =
      studyFigures(stored.results, summary, exactValuesOf(stored.problem, {}));
  fmt::print("{}", format == ReportFormat::Json
                       ? reportJson(stored, summary, figures)
                       : reportText(stored, summary, figures) + notesText(stored, told));
}

}  // namespace pfqi::cli
