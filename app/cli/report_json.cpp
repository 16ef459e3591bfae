#include "app/cli/report_json.hpp"

#include "core/base/json_text.hpp"
#include "core/experiment/settings.hpp"
#include "core/results/summary.hpp"

namespace pfqi::cli {
namespace {

using Json = nlohmann::ordered_json;

Json estimateJson(const std::optional<Estimate>& estimate) {
  if (!estimate) {
    return nullptr;
  }
  return {{"mean", estimate->mean}, {"ci95", estimate->ci95 ? Json(*estimate->ci95) : Json()}};
}

Json armJson(const Arm& arm, const ArmSummary& summary, std::optional<double> hertz) {
  Json json{{"name", arm.name},
            {"k", arm.persistence},
            {"frequency_hz", hertz ? Json(*hertz) : Json()},
            {"iteration", summary.iteration},
            {"times_selected", summary.timesSelected}};
  for (const MetricInfo& info : metrics) {
    json[std::string(info.key)] = estimateJson(summary.values[info.metric]);
  }
  return json;
}

}  // namespace

std::string reportJson(const StoredResult& stored, const Task& task) {
  const Experiment& experiment = stored.results.experiment();
  const std::vector<Arm>& arms = stored.results.arms();
  const Summary summary = summarize(stored.results);
  const std::optional<Recommendation>& choice = summary.recommendation;

  Json json{{"task", task.name},
            {"preset", presetName(experiment.preset)},
            {"selected_k", choice ? Json(arms[choice->arm].persistence) : Json()},
            {"runs", choice ? choice->runs : 0},
            {"provisional", !choice || choice->provisional},
            {"unsettled", choice && choice->unsettled},
            {"selection_loss", estimateJson(summary.selectionLoss)},
            {"notes", stored.notes}};
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    json["arms"].push_back(armJson(arms[arm], summary.arms[arm],
                                   task.controlHertz(experiment, arms[arm].persistence)));
  }
  json["baselines"] = Json::array();
  for (const BaselineSummary& baseline : summary.baselines) {
    json["baselines"].push_back(
        {{"name", baseline.name}, {"expected_return", estimateJson(baseline.expectedReturn)}});
  }
  return jsonText(json) + '\n';
}

}  // namespace pfqi::cli
