#include "core/results/advice_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/judge/race.hpp"
#include "core/results/number_text.hpp"

namespace pfqi {
namespace {

/// The first iteration by which the estimate has gone nine tenths of the way to where it ends.
int settlingIteration(const Results& results, int arm) {
  const std::vector<CurvePoint> curve = results.curve(arm, Metric::EstimatedReturn);
  for (const CurvePoint& point : curve) {
    const double end = curve.back().value.mean;
    if (std::abs(point.value.mean - end) <=
        0.1 * std::abs(results.experiment().ofvi.startValue - end)) {
      return point.iteration;
    }
  }
  return 0;
}

std::string inBrackets(const Problem& problem, int runAt) {
  return problem.spaces.stepSeconds > 0 ? " (" + rateText(problem.spaces.stepSeconds, runAt) + ')'
                                        : "";
}

/// "act every 2 steps (25 Hz)"
std::string paceText(const Problem& problem, int runAt) {
  return (runAt == 1 ? "act at every step" : fmt::format("act every {} steps", runAt)) +
         replaced(inBrackets(problem, runAt), "every ", "");
}

std::string_view doubtText(Doubt doubt) {
  switch (doubt) {
    case Doubt::NotTrajectories:
      return "Its rows are not trajectories: few start where the one before ended.";
    case Doubt::NoExploration:
      return "Its controller always does the same in the same state.";
    case Doubt::FailedCheck:
      return "Its twin cannot predict the rows that were held out, perhaps as the state lacks a "
             "measurement that matters.";
    case Doubt::OutsideData:
      return "The best candidate goes where the log has not been, and there the twin is guessing.";
    case Doubt::LongRun:
      return "In the twin the best candidate leads at first, but loses control if it is left "
             "running.";
    case Doubt::NoJudge:
      break;
  }
  return "It comes from a controller, on whose log B_k alone misleads.";
}

/// Bursts of random actions for a tenth of the time were enough in the trials, at a hundred for
/// each action. They last long enough to show in a plant whose controller holds its actions long.
std::string remedyText(const Problem& problem, Doubt doubt) {
  const Log* log = problem.subject.data().log.get();
  const std::size_t logged = log != nullptr ? log->batch.transitions.size() : 0;
  if (doubt == Doubt::NoJudge && logged >= fewestTwinRows) {
    return "Run it again with the twin as the judge.";
  }
  const Behaviour behaviour = problem.subject.behaviour().value_or(Behaviour());
  const int longest = std::max(5, behaviour.typicalHold / 4);
  const int bursts = 100 * std::clamp(problem.spaces.actions.size(), 2, 20);
  const bool explored = behaviour.kind != Behaviour::Kind::Fixed && behaviour.formsTrajectories;
  const std::size_t rows =
      (std::max<std::size_t>(bursts * 5 * (1 + longest), explored ? 2 * logged : 0) + 999) / 1000 *
      1000;
  const double seconds = problem.spaces.stepSeconds * static_cast<double>(rows);
  // More random actions would never reach the states that a good policy does.
  const bool lacksGoodStates =
      doubt == Doubt::OutsideData && behaviour.kind == Behaviour::Kind::Random;
  return fmt::format(
      "Record {} consecutive rows{} with {} in charge, but with a random action for "
      "{}% of the time, each held for 1 to {} steps.",
      fmt::group_digits(rows), seconds > 0 ? " (" + timeText(seconds) + ')' : "",
      lacksGoodStates ? "the best candidate" : "your controller", explored ? 20 : 10, longest);
}

class Wording {
 public:
  Wording(const Problem& problem, const Results& results, const Summary& summary)
      : problem_(problem),
        results_(results),
        summary_(summary),
        advice_(summary.advice.value()),
        selection_(summary.selection.value()),
        baseline_(bestBaseline(advice_.baselines)) {}

  [[nodiscard]] AdviceText text() const {
    switch (advice_.verdict) {
      case Verdict::Adopt:
        return {fmt::format("Adopt: {}.", action()), adoption() + neighbours(), aside()};
      case Verdict::Keep:
        return {"Keep what you have: nothing that was learned is clearly better.",
                refusal() + controllerPace(), aside()};
      case Verdict::Unproven:
        return unproven();
      case Verdict::Unchecked:
        break;
    }
    return {fmt::format("{}: {}{}.", summary_.provisional ? "So far, unchecked" : "Unchecked",
                        selection_.provisional && !plans() ? "B_k would " : "", action()),
            (plans() ? optionsText() : indexText() + indexCaveat()) + measurement(),
            plans() && !selection_.provisional ? settlingText() : ""};
  }

 private:
  [[nodiscard]] const Arm& armAt(int arm) const { return problem_.arms[arm]; }
  [[nodiscard]] bool plans() const { return armAt(advice_.choice.arm).method == Method::Ofvi; }
  [[nodiscard]] std::string earnedText() const { return estimateText(advice_.earned.value()); }

  [[nodiscard]] std::string place() const { return fmt::format("the {}", nameOf(advice_.judge)); }

  [[nodiscard]] std::string action() const {
    return plans() ? "plan with " + excerpt(armAt(advice_.choice.arm).name)
                   : paceText(problem_, advice_.choice.runAt);
  }

  [[nodiscard]] std::string policyText() const {
    const std::string& name = armAt(advice_.choice.arm).name;
    return plans() ? "the policy planned with " + excerpt(name) : "the policy learned at " + name;
  }

  [[nodiscard]] std::string againstBaseline() const {
    return baseline_ == nullptr
               ? ""
               : fmt::format(", against {} for {}", estimateText(baseline_->earned),
                             mention(baseline_->baseline));
  }

  [[nodiscard]] std::string adoption() const {
    return fmt::format("In {}, {} then earns {}{}.", place(), policyText(), earnedText(),
                       againstBaseline());
  }

  /// What the next slower rate costs, which is why it is not advised.
  [[nodiscard]] std::string neighbours() const {
    const auto slower = std::ranges::find_if(advice_.rates, [&](const ChoiceReturn& each) {
      return each.choice.runAt > advice_.choice.runAt;
    });
    if (plans() || advice_.rates.size() < 2) {
      return {};
    }
    return slower == advice_.rates.end()
               ? " That is the slowest rate tried, so a larger k may do too."
               : fmt::format(
                     " Acting only every {} steps earns {}; start for start, it lost over 1% of "
                     "the lead.",
                     slower->choice.runAt, estimateText(slower->earned));
  }

  [[nodiscard]] std::string refusal() const {
    return fmt::format("In {}, the best choice earns {}{}. It is {}.", place(), earnedText(),
                       againstBaseline(),
                       plans() ? policyText() : choiceText(problem_, advice_.choice));
  }

  /// How much less often the logged controller could act, by the rule that the advice follows.
  [[nodiscard]] std::string controllerPace() const {
    std::map<int, double> earned;
    double uniform = 0;
    for (const BaselineEstimate& each : advice_.baselines) {
      uniform = each.baseline == Baseline() ? each.earned.mean : uniform;
      if (each.baseline.kind == Baseline::Kind::Controller) {
        earned[each.baseline.persistence] = each.earned.mean;
      }
    }
    if (earned.size() < 2) {
      return {};
    }
    const double enough = earned[1] - tolerableLoss * std::max(earned[1] - uniform, 0.0);
    const int slowest = std::prev(std::ranges::find_if(earned, [&](const auto& entry) {
                          return entry.second < enough;
                        }))->first;
    return slowest == 1 ? " Your controller loses by acting less often."
                        : fmt::format(" Your controller could {}, and give up under 1%.",
                                      paceText(problem_, slowest));
  }

  [[nodiscard]] AdviceText unproven() const {
    if (summary_.provisional && advice_.doubt == Doubt::NoJudge &&
        (problem_.judge || problem_.awaitedTwins)) {
      return {"No verdict yet: it follows when learning and judging have ended.",
              "This log comes from a controller, and on such a log B_k alone misleads."};
    }
    const Doubt doubt = advice_.doubt.value();
    return {
        "Unproven: this log cannot tell what other actions would do.",
        fmt::format("{} {}", doubtText(doubt), remedyText(problem_, doubt)),
        summary_.provisional
            ? ""
            : fmt::format("The best candidate may do harm, so try it only under supervision: {}.",
                          choiceText(problem_, advice_.choice))};
  }

  [[nodiscard]] std::string aside() const {
    return plans() ? settlingText() : "For comparison only: " + indexText() + '.';
  }

  [[nodiscard]] std::string indexText() const {
    std::vector<std::string> tied{armAt(selection_.arm).name};
    for (const int arm : selection_.tiedArms) {
      tied.push_back(armAt(arm).name);
    }
    if (tied.size() > 1) {
      return fmt::format("B_k, from the batch alone, is a tie between {}", listed(tied, 5));
    }
    const bool disputed = 2 * selection_.agreeingRuns <= selection_.runs;
    return fmt::format("B_k, from the batch alone, is highest at {} {} {} of {}", tied.front(),
                       disputed ? "on average, but in only" : "in", selection_.agreeingRuns,
                       counted(selection_.runs, "run"));
  }

  [[nodiscard]] const char* indexCaveat() const {
    return selection_.provisional
               ? "; training has not finished, and early on it favours a large k."
           : selection_.unsettled ? "; it changed late in training, so try more iterations."
                                  : ".";
  }

  [[nodiscard]] std::string optionsText() const {
    std::vector<std::string> equals;
    for (int arm = 0; arm < std::ssize(summary_.arms); ++arm) {
      if (arm != selection_.arm && summary_.arms[arm].amongBest) {
        equals.push_back(armAt(arm).name);
      }
    }
    return equals.empty()
               ? "It has the best return."
               : fmt::format("It has the best return, within the noise of {}.", listed(equals, 4));
  }

  [[nodiscard]] std::string settlingText() const {
    std::vector<std::string> settling(problem_.arms.size());
    for (int arm = 0; arm < std::ssize(settling); ++arm) {
      settling[arm] = fmt::format("{} ({})", settlingIteration(results_, arm), armAt(arm).name);
    }
    return fmt::format("The estimate has gone 90% of its way by iteration {}.",
                       listed(settling, 5));
  }

  /// What a simulator has seen of a choice that it did not make.
  [[nodiscard]] std::string measurement() const {
    if (selection_.provisional) {
      return {};
    }
    if (!advice_.earned) {
      return !problem_.twins
                 ? " Nothing has checked what the policy earns."
                 : " The twin fails its check, so nothing can tell what the policy earns.";
    }
    const bool beaten = baseline_ != nullptr && baseline_->earned.mean > advice_.earned->mean;
    std::string text = fmt::format(" In {} it earns {}{}{}.",
                                   problem_.measuresInTwin() ? "the twin" : "the simulator",
                                   beaten ? "only " : "", earnedText(), againstBaseline());
    if (const auto& better = summary_.betterChoice) {
      text += fmt::format(" More, {}, is earned by {}.", estimateText(better->earned),
                          choiceText(problem_, better->choice));
    }
    return text;
  }

  const Problem& problem_;
  const Results& results_;
  const Summary& summary_;
  const Advice& advice_;
  const Selection& selection_;
  const BaselineEstimate* baseline_;
};

}  // namespace

std::string AdviceText::whole() const {
  return std::string(trimmed(fmt::format("{} {} {}", headline, evidence, aside)));
}

AdviceText adviceText(const Problem& problem, const Results& results, const Summary& summary) {
  return Wording(problem, results, summary).text();
}

std::string mention(const Baseline& baseline) {
  return baseline.kind == Baseline::Kind::Rule ? excerpt(baseline.rule)
                                               : "the " + lowerCase(baseline.name());
}

std::string choiceText(const Problem& problem, Choice choice) {
  return fmt::format("the policy learned at {}, run at k' = {}{}", problem.arms[choice.arm].name,
                     choice.runAt, inBrackets(problem, choice.runAt));
}

std::string selectionLossText(const Summary& summary) {
  // Its interval shows only how the runs' choices vary, and none would read as certainty.
  Estimate loss = summary.selectionLoss.value();
  if (loss.ci95 <= 1e-9 * std::abs(loss.mean)) {
    loss.ci95.reset();
  }
  return fmt::format("Selection loss: following B_k would lose {} against the best k.",
                     estimateText(loss));
}

}  // namespace pfqi
