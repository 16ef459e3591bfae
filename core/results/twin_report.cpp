#include "core/results/twin_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/range.hpp"
#include "core/base/text.hpp"
#include "core/results/number_text.hpp"

namespace pfqi {
namespace {

std::string sourceText(const Problem& problem) {
  const std::optional<Behaviour>& behaviour = problem.subject.behaviour();
  const bool controlled = behaviour && behaviour->kind != Behaviour::Kind::Random;
  const char* const recorded = behaviour ? "the log" : "the batch";
  if (problem.imagines()) {
    return fmt::format("The policies learn from batches imagined in a twin of {}, {}.", recorded,
                       controlled ? "because its actions come from a controller, and learning from "
                                    "those directly would mislead"
                                  : "as was asked");
  }
  if (!controlled) {
    return fmt::format("The policies learn from {} itself, whose actions are random.", recorded);
  }
  return "The policies learn from the log itself, though its actions come from a controller. They "
         "may then do the opposite of what is right.";
}

std::string checkText(const TwinCheck& check, const std::vector<std::string>& names) {
  std::optional<std::size_t> best;
  std::optional<std::size_t> worst;
  const auto skillOf = [&](std::size_t value) {
    return std::max(check.errors[value].skill(), 0.0);
  };
  for (std::size_t value = 0; value < check.errors.size(); ++value) {
    if (check.errors[value].unchanged > 0) {
      best = best && skillOf(*best) >= skillOf(value) ? best : value;
      worst = worst && skillOf(*worst) <= skillOf(value) ? worst : value;
    }
  }
  const auto partText = [&](std::size_t value) {
    return fmt::format("{:.0f}% of the change in {}", 100 * skillOf(value), oneLine(names[value]));
  };
  std::string explained = best ? partText(*best) : "no change, as there is none";
  if (worst && worst != best) {
    explained += " at best, and " + partText(*worst) + " at worst";
  }
  return fmt::format(
      "The twin {} its check. On rows that it never saw, {} ahead, it explains {}{}.{}",
      check.passed ? "passes" : "fails", counted(check.stepsAhead, "step"), explained,
      check.rewardFit ? fmt::format(", and {:.0f}% of the variation in the rewards",
                                    100 * std::max(*check.rewardFit, 0.0))
                      : "",
      check.passed && worst && skillOf(*worst) < 0.05
          ? " What nothing predicts, such as a setpoint, scores 0%."
          : "");
}

Figure figureOverTime(const Problem& problem, int value) {
  return {.xTitle =
              problem.spaces.stepSeconds > 0
                  ? "Time, in " +
                        timeUnitOf(problem.spaces.stepSeconds * problem.experiment.timing.span).name
                  : "Steps",
          .yTitle = oneLine(problem.spaces.stateNames[value])};
}

Curve curveOf(Curve curve, const Problem& problem, const TwinCheck::Series& means,
              std::span<const double> reach = {}) {
  const int span = problem.experiment.timing.span;
  const double seconds = problem.spaces.stepSeconds * span;
  const double step = seconds > 0 ? seconds / timeUnitOf(seconds).seconds : span;
  for (std::size_t index = 0; index < means.size(); ++index) {
    curve.points.push_back(
        {step * static_cast<double>(index),
         {means[index], reach.empty() ? std::nullopt : std::optional(reach[index])}});
  }
  return curve;
}

}  // namespace

std::vector<std::string> twinLines(const Problem& problem, const Summary& summary) {
  const std::shared_ptr<const Log>& log = problem.subject.data().log;
  if (problem.awaitedTwins || (!log && !problem.twins)) {
    return {};
  }
  std::vector<std::string> lines{sourceText(problem)};
  if (!problem.twins) {
    if (log->batch.transitions.size() < fewestTwinRows) {
      lines.push_back(fmt::format("There is no twin, which needs {} transitions.", fewestTwinRows));
    }
    return lines;
  }
  const TwinCheck& check = problem.twins->check;
  lines.push_back(checkText(check, problem.spaces.stateNames));
  if (log && problem.subject.behaviour().value().kind == Behaviour::Kind::Fixed) {
    lines.emplace_back(
        "But the controller never explored, so the check says nothing of other actions: the twin's "
        "response to them may even have the wrong sign.");
  }
  if (const auto& logged = check.loggedReturn) {
    lines.push_back(fmt::format(
        "Over {}, the log itself earned {}. In the twin, a copy of its controller, with any random "
        "actions, earns {}; the verdict's baseline is a copy without them.",
        counted(logged->steps, "step"), estimateText(logged->logged),
        estimateText(logged->copied)));
  }
  if (summary.advice && summary.advice->shareOutside) {
    lines.push_back(
        fmt::format("In the twin, the best choice spends {:.0f}% of its time outside the data.",
                    100 * *summary.advice->shareOutside));
  }
  return lines;
}

TextTable twinErrorTable(const Problem& problem) {
  const TwinCheck& check = problem.twins->check;
  const std::string ahead = counted(check.stepsAhead, "step");
  TextTable table{
      {{"State value"},
       {"Twin's error",
        fmt::format("The root mean square of its error {} ahead, on rows that it never saw.",
                    ahead)},
       {"Naive error", fmt::format("The same for predicting no change in {}.", ahead)},
       {"Change explained",
        "The share of the squared error that the twin takes away, from the better of "
        "predicting no change and predicting the mean."}}};
  for (std::size_t value = 0; value < check.errors.size(); ++value) {
    const TwinCheck::Error& error = check.errors[value];
    table.rows.push_back(
        {{oneLine(problem.spaces.stateNames[value])},
         {estimateText({error.twin})},
         {estimateText({error.unchanged})},
         {error.unchanged > 0 ? fmt::format("{:.0f}%", 100 * std::max(error.skill(), 0.0)) : "-"}});
  }
  return table;
}

Figure twinStretchFigure(const Problem& problem, int value, int stretch) {
  const TwinCheck::Stretch& own = problem.twins->check.stretches.at(stretch);
  Figure figure = figureOverTime(problem, value);
  figure.key = "twin-stretch";
  figure.title = "The twin against rows that it never saw";
  figure.help =
      "The twin starts from the first state and is given the recorded actions, with no "
      "feedback. Its band should hold the recorded line 95% of the time.";
  figure.curves = {
      curveOf({"Twin", secondStudyHue}, problem, own.predicted[value], own.reach[value]),
      curveOf({"Recorded"}, problem, own.logged[value])};
  return figure;
}

Figure twinResponseFigure(const Problem& problem, int value) {
  Figure figure = figureOverTime(problem, value);
  figure.key = "twin-response";
  figure.title = "The twin's response to each action";
  figure.help =
      "From a typical state, until the twin foresees the end or leaves the data. Check that "
      "each action moves the plant the way that you know it does.";
  for (const auto& [action, states] : problem.twins->check.responses) {
    figure.curves.push_back(curveOf(
        {oneLine(problem.spaces.actions.label(action)), hueOf(problem.spaces.actions, action)},
        problem, states[value]));
  }
  return figure;
}

std::vector<JudgeLoss> judgeLosses(const Problem& problem, const Results& results,
                                   const Summary& summary) {
  const auto uniform = results.baselines().find(Baseline());
  if (problem.experiment.evaluation.judge != JudgeSetting::Twin || problem.measuresInTwin() ||
      !results.advice() || !summary.selection || uniform == results.baselines().end() ||
      !uniform->second.contains(0)) {
    return {};
  }
  std::map<Choice, double> pairs;
  for (int arm = 0; arm < std::ssize(problem.arms); ++arm) {
    if (results.isFinished(arm, 0)) {
      for (const auto& [runAt, earned] : results.history(arm, 0).rbegin()->second.returnsAt) {
        pairs[{arm, runAt}] = earned;
      }
    }
  }
  const int selected = summary.selection->arm;
  std::vector<JudgeLoss> losses{
      {JudgeKind::Twin, results.advice()->choice, results.advice()->judge == JudgeKind::Index},
      {JudgeKind::Index, {selected, problem.arms[selected].persistence}}};
  for (JudgeLoss& loss : losses) {
    if (!pairs.contains(loss.choice)) {
      return {};
    }
    const double best =
        std::ranges::max_element(pairs, {}, [](const auto& pair) { return pair.second; })->second;
    const double lead = best - uniform->second.at(0);
    loss.earned = pairs[loss.choice];
    loss.share = lead > 0 ? (best - loss.earned) / lead : 0;
  }
  return losses;
}

TextTable judgeLossTable(const Problem& problem, std::span<const JudgeLoss> losses) {
  TextTable table{{{"Chosen by"},
                   {"Policy"},
                   {"Run at"},
                   {"Real return", "What the first run's policy earns in the real simulator."},
                   {"Share lost",
                    "The best pair's return less this, as a share of the best pair's lead over the "
                    "uniform policy."}}};
  for (const JudgeLoss& loss : losses) {
    table.rows.push_back({{loss.judge == JudgeKind::Index ? "B_k"
                           : loss.fellBack                ? "B_k, in the twin's place"
                                                          : "The twin"},
                          {problem.arms[loss.choice.arm].name},
                          {fmt::format("k' = {}", loss.choice.runAt)},
                          {estimateText({loss.earned})},
                          {fmt::format("{:.3f}", loss.share)}});
  }
  return table;
}

}  // namespace pfqi
