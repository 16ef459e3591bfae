#include <algorithm>
#include <cmath>

#include "core/results/figure.hpp"

namespace pfqi {
namespace {

void addPoint(Curve& curve, int x, const std::optional<Estimate>& value) {
  if (value && std::isfinite(value->mean + value->ci95.value_or(0))) {
    curve.points.push_back({static_cast<double>(x), *value});
  }
}

Figure againstK(std::string key, std::string title, std::string help, std::vector<Curve> curves) {
  return {.key = std::move(key),
          .title = std::move(title),
          .help = std::move(help),
          .xTitle = "Persistence k",
          .yTitle = "Return",
          .discrete = true,
          .curves = std::move(curves)};
}

Curve finalValues(Curve curve, const Results& results, const Summary& summary, int variant,
                  Metric metric) {
  for (std::size_t index = 0; index < summary.arms.size(); ++index) {
    if (const Arm& arm = results.arms()[index]; arm.variant == variant) {
      addPoint(curve, arm.persistence, summary.arms[index].values[metric]);
    }
  }
  return curve;
}

Figure executionFigure(const Results& results, const Summary& summary) {
  Curve own{"Run at its own k", firstStudyHue};
  Curve best{"Run at the best k'", secondStudyHue};
  for (std::size_t index = 0; index < summary.arms.size(); ++index) {
    const int k = results.arms()[index].persistence;
    if (const auto& earned = summary.arms[index].returnsAt; earned.contains(k)) {
      addPoint(own, k, earned.at(k));
      addPoint(best, k, std::ranges::max_element(earned, {}, [](const auto& entry) {
                          return entry.second.mean;
                        })->second);
    }
  }
  return againstK("execution", "Return at the best k'",
                  "What the policy learned at each k earns at that k, and at whichever k' suits it "
                  "best.",
                  {own, best});
}

Figure batchSizeFigure(const Results& results, const Summary& summary) {
  Figure figure{.key = "batch-size",
                .title = "Return by batch size",
                .help =
                    "What each k earns after learning from so many episodes. A smaller batch "
                    "is the first part of a larger one.",
                .xTitle = "Episodes in the batch",
                .yTitle = "Return",
                .discrete = true};
  const std::size_t count = results.experiment().persistences.size();
  for (std::size_t index = 0; index < summary.arms.size(); ++index) {
    const Arm& arm = results.arms()[index];
    if (index < count) {
      figure.curves.push_back({arm.shortName, arm.hue});
    }
    addPoint(figure.curves[index % count], arm.episodes,
             summary.arms[index].values[Metric::ExpectedReturn]);
  }
  figure.levels = summary.baselines;
  return figure;
}

Figure explorationFigure(const Results& results, const Summary& summary) {
  Curve uniform{.name = Baseline().name(), .dash = 1};
  for (const auto& [baseline, earned] : summary.baselines) {
    if (baseline.kind == Baseline::Kind::Uniform &&
        std::ranges::count(results.experiment().persistences, baseline.persistence) > 0) {
      addPoint(uniform, baseline.persistence, earned);
    }
  }
  return againstK(
      "exploration", "Return by how the batch explores",
      "PFQI learns every k from one batch of base steps. Persistent FQI has a batch for each k, "
      "whose random actions are held for k steps, and so reach other states.",
      {finalValues({"PFQI", firstStudyHue}, results, summary, 0, Metric::ExpectedReturn),
       finalValues({"Persistent FQI", secondStudyHue}, results, summary, 1, Metric::ExpectedReturn),
       uniform});
}

Curve exactCurve(Curve curve, std::span<const ExactPersistence> exact,
                 double ExactPersistence::*field) {
  for (const ExactPersistence& each : exact) {
    addPoint(curve, each.persistence, Estimate{each.*field});
  }
  return curve;
}

Figure exactFigure(const Results& results, const Summary& summary,
                   std::span<const ExactPersistence> exact) {
  const int variant = mainVariant(results.experiment());
  return againstK(
      "exact", "PFQI against the exact values",
      "The most that any policy can earn at each k, solved from the task's tables, beside what "
      "PFQI earns and estimates from its samples.",
      {finalValues({"Expected", firstStudyHue}, results, summary, variant, Metric::ExpectedReturn),
       finalValues({"Estimated", secondStudyHue}, results, summary, variant,
                   Metric::EstimatedReturn),
       exactCurve({.name = "Exact optimum", .dash = 1}, exact, &ExactPersistence::optimalReturn)});
}

Figure boundFigure(std::span<const ExactPersistence> exact) {
  Figure figure = againstK(
      "bound", "Loss from persistence, and its bound",
      "The mean over all states and actions of the value lost by holding actions: by the best "
      "policy for each k, by the base task's optimal policy π, and at most, by Theorem 4.1.",
      {exactCurve({"|Q* − Q*_k|", firstStudyHue}, exact, &ExactPersistence::optimalLoss),
       exactCurve({"|Qπ − Qπ_k|", secondStudyHue}, exact, &ExactPersistence::policyLoss),
       exactCurve({.name = "Bound", .dash = 1}, exact, &ExactPersistence::bound)});
  figure.yTitle = "Mean loss";
  return figure;
}

}  // namespace

std::vector<ExactPersistence> exactValuesOf(const Problem& problem, const RunControl& control) {
  const std::shared_ptr<const FiniteMdp>& mdp = problem.subject.task().mdp;
  return mdp ? solveExactly(*mdp, problem.experiment.timing.baseGamma(),
                            problem.experiment.persistences, control)
             : std::vector<ExactPersistence>();
}

std::vector<Figure> studyFigures(const Results& results, const Summary& summary,
                                 std::span<const ExactPersistence> exact) {
  std::vector<Figure> figures;
  if (results.experiment().collection.study == Study::BatchSize) {
    figures.push_back(batchSizeFigure(results, summary));
  } else if (results.experiment().collection.study == Study::Exploration) {
    figures.push_back(explorationFigure(results, summary));
  }
  if (!exact.empty()) {
    figures.push_back(exactFigure(results, summary, exact));
    figures.push_back(boundFigure(exact));
  }
  figures.push_back(executionFigure(results, summary));
  for (Figure& figure : figures) {
    std::erase_if(figure.curves, [](const Curve& curve) { return curve.points.empty(); });
  }
  std::erase_if(figures, [](const Figure& figure) { return figure.curves.empty(); });
  return figures;
}

}  // namespace pfqi
