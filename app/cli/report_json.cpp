#include "app/cli/report_json.hpp"

#include "core/base/json_text.hpp"
#include "core/experiment/settings.hpp"

namespace pfqi::cli {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json orNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json estimateJson(const std::optional<Estimate>& estimate) {
  return estimate ? Json{{"mean", estimate->mean}, {"ci95", orNull(estimate->ci95)}} : Json();
}

Json armJson(const Arm& arm, const ArmSummary& summary, std::optional<double> hertz) {
  Json json{{"name", arm.name},
            {"k", orNull(arm.k())},
            {"frequency_hz", orNull(hertz)},
            {"iteration", summary.iteration},
            {"times_selected", summary.timesSelected},
            {"among_best", summary.amongBest}};
  for (const MetricInfo& info : metrics) {
    if (summary.values[info.metric] || info.metric <= Metric::SelectionIndex) {
      json[std::string(info.key)] = estimateJson(summary.values[info.metric]);
    }
  }
  json["returns_at"] = Json::object();
  for (const auto& [executedAt, earned] : summary.returnsAt) {
    json["returns_at"][std::to_string(executedAt)] = estimateJson(earned);
  }
  return json;
}

Json figuresJson(std::span<const Figure> figures) {
  Json json = Json::object();
  for (const Figure& figure : figures) {
    for (const Curve& curve : figure.curves) {
      for (const CurvePoint& point : curve.points) {
        json[figure.key][curve.name].push_back(
            {{"x", point.x}, {"mean", point.value.mean}, {"ci95", orNull(point.value.ci95)}});
      }
    }
  }
  return json;
}

}  // namespace

std::string reportJson(const StoredResult& stored, const Task& task, const Summary& summary,
                       std::span<const Figure> figures) {
  const Experiment& experiment = stored.results.experiment();
  const std::vector<Arm>& arms = stored.results.arms();
  const std::optional<Recommendation>& choice = summary.recommendation;
  const bool selects = choice && experiment.algorithm == Algorithm::Pfqi;

  Json json{{"task", task.name},
            {"preset", presetName(experiment.preset)},
            {"selected_k", selects ? Json(arms[choice->arm].persistence) : Json()},
            {"selected_arm", choice ? Json(arms[choice->arm].name) : Json()},
            {"runs", choice ? choice->runs : 0},
            {"provisional", !choice || choice->provisional},
            {"unsettled", choice && choice->unsettled},
            {"selection_loss", estimateJson(summary.selectionLoss)},
            {"better_pair", nullptr},
            {"notes", stored.notes}};
  if (choice && choice->betterPair) {
    json["better_pair"] = {{"k", arms[choice->betterPair->arm].persistence},
                           {"run_at", choice->betterPair->executedAt}};
  }
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    json["arms"].push_back(
        armJson(arms[arm], summary.arms[arm], hertzOf(arms[arm], task, experiment)));
  }
  json["baselines"] = Json::array();
  for (const BaselineSummary& baseline : summary.baselines) {
    json["baselines"].push_back(
        {{"name", baseline.name}, {"expected_return", estimateJson(baseline.expectedReturn)}});
  }
  json["figures"] = figuresJson(figures);
  return jsonText(json) + '\n';
}

}  // namespace pfqi::cli
