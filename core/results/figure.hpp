#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/exact/exact_persistence.hpp"
#include "core/problem/problem.hpp"
#include "core/results/learned_policy.hpp"
#include "core/results/summary.hpp"

namespace pfqi {

inline constexpr int neutralHue = -1;
// Where x is k, a colour stands for something else.
inline constexpr int firstStudyHue = 6;
inline constexpr int secondStudyHue = 4;

/// From this one on, 101 hues run in order, for the levels of an action.
inline constexpr int firstOrderedHue = 1000;

/// For one of an action set's actions: in order if those are the levels of one number.
inline int hueOf(const ActionSet& actions, Action action) {
  return actions.isOrdered() ? firstOrderedHue + 100 * action / std::max(actions.size() - 1, 1)
                             : action;
}

/// With no more runs than this, an interval is far wider than the runs themselves lie apart.
inline constexpr int fewRuns = 4;

struct Curve {
  std::string name;
  int hue = neutralHue;
  std::vector<CurvePoint> points;  ///< Finite, by ascending x.
  int dash = 0;                    ///< 0 for a solid line, and otherwise the pattern's number.
  int arm = -1;                    ///< If it is one arm's, of the experiment on show.
  std::vector<std::vector<CurvePoint>> runs;  ///< Of a learning curve, the first few.
};

/// The numbers and words of a chart, with nothing of how it is drawn.
struct Figure {
  std::string key;  ///< Names it in files and on the command line.
  std::string title;
  std::string help;
  std::string xTitle;
  std::string yTitle;
  /// Its points stand at a few values of x, such as each k, which are spaced logarithmically.
  bool discrete = false;
  std::optional<Metric> metric;  ///< Of learning curves.
  std::vector<Curve> curves;     ///< None of them empty.
  std::vector<BaselineEstimate> levels;
  std::map<double, std::string> xLabels;  ///< If it is discrete, what any x is called.
  std::optional<CurvePoint> advised;      ///< The point to single out.
};

enum class Effort { Iterations, SimulatorSteps };

/// A metric's figure, with the baselines that bear on it and no curves yet.
Figure learningFigure(const Problem& problem, Metric metric, Effort effort, const Summary& summary);
Curve learningCurve(const Results& results, int arm, Metric metric, Effort effort);

/// The V of each of these policies beside the optimal one, if OFVI plans for a solved task.
std::optional<Figure> valueFigure(const Problem& problem, std::span<const LearnedPolicy> policies);

/// The answer to the product's question: return against control rate, with the advised point and
/// the baselines. Its x is in hertz, or with no time step in decisions a step. It has no curve
/// until a policy has been played, and none under OFVI.
Figure rateFigure(const Problem& problem, const Summary& summary);

/// What solveExactly() says of the experiment; nothing unless its task is a finite MDP.
std::vector<ExactPersistence> exactValuesOf(const Problem& problem, const RunControl& control);

/// What Metelli et al. (2020) give for the task, beside the result's own returns; nothing unless
/// they are of the same episodes.
std::optional<Figure> publishedFigure(const Problem& problem, const Summary& summary);

/// The final results against k or the batch's size: those of the experiment's own study first.
std::vector<Figure> studyFigures(const Results& results, const Summary& summary,
                                 std::span<const ExactPersistence> exact);

}  // namespace pfqi
