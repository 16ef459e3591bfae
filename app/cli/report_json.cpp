#include "app/cli/report_json.hpp"

#include "core/base/json_text.hpp"
#include "core/experiment/settings.hpp"
#include "core/results/advice_text.hpp"
#include "core/results/twin_report.hpp"

namespace pfqi::cli {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json orNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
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
  for (const auto& [runAt, earned] : summary.returnsAt) {
    json["returns_at"][std::to_string(runAt)] = estimateJson(earned);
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

Json choiceJson(const Problem& problem, Choice choice) {
  return {{"k", orNull(problem.arms[choice.arm].k())}, {"run_at", choice.runAt}};
}

Json adviceJson(const StoredResult& stored, const Summary& summary) {
  if (!summary.advice) {
    return {};
  }
  const Problem& problem = stored.problem;
  const Advice& advice = *summary.advice;
  const BaselineEstimate* baseline = bestBaseline(advice.baselines);
  Json json{{"verdict", nameOf(advice.verdict)}, {"judge", nameOf(advice.judge)}};
  json.update(choiceJson(problem, advice.choice));
  json["arm"] = problem.arms[advice.choice.arm].name;
  json["frequency_hz"] = orNull(problem.spaces.hertzAt(advice.choice.runAt));
  json["return"] = estimateJson(advice.earned);
  json["baseline"] = baseline != nullptr ? Json(baseline->baseline.name()) : Json();
  json["baseline_return"] = baseline != nullptr ? estimateJson(baseline->earned) : Json();
  json["doubt"] = advice.doubt ? Json(nameOf(*advice.doubt)) : Json();
  json["share_outside"] = orNull(advice.shareOutside);
  json["rates"] = Json::array();
  for (const auto& [choice, earned] : advice.rates) {
    json["rates"].emplace_back(choiceJson(problem, choice))["return"] = estimateJson(earned);
  }
  json["text"] = adviceText(problem, stored.results, summary).whole();
  return json;
}

Json twinJson(const StoredResult& stored, const Summary& summary) {
  const Problem& problem = stored.problem;
  if (!problem.twins) {
    return {};
  }
  const TwinCheck& check = problem.twins->check;
  Json json{{"passed", check.passed},
            {"depth", check.depth},
            {"steps_ahead", check.stepsAhead},
            {"reward_fit", orNull(check.rewardFit)},
            {"logged_return", nullptr}};
  if (const auto& logged = check.loggedReturn) {
    json["logged_return"] = {{"steps", logged->steps},
                             {"log", estimateJson(logged->logged)},
                             {"twin", estimateJson(logged->copied)}};
  }
  for (std::size_t value = 0; value < check.errors.size(); ++value) {
    const TwinCheck::Error& error = check.errors[value];
    Json& own = json["values"].emplace_back(Json{{"name", problem.spaces.stateNames[value]},
                                                 {"error", error.twin},
                                                 {"error_unchanged", error.unchanged},
                                                 {"explained", error.skill()}});
    for (const TwinCheck::Stretch& stretch : check.stretches) {
      own["stretches"].push_back({{"logged", stretch.logged[value]},
                                  {"twin", stretch.predicted[value]},
                                  {"band", stretch.reach[value]}});
    }
    for (const auto& [action, states] : check.responses) {
      own["responses"][problem.spaces.actions.fullLabel(action)] = states[value];
    }
  }
  for (const JudgeLoss& loss : judgeLosses(problem, stored.results, summary)) {
    json["losses"][std::string(nameOf(loss.judge))] = loss.share;
  }
  return json;
}

}  // namespace

Json estimateJson(const std::optional<Estimate>& estimate) {
  return estimate ? Json{{"mean", estimate->mean}, {"ci95", orNull(estimate->ci95)}} : Json();
}

std::string reportJson(const StoredResult& stored, const Summary& summary,
                       std::span<const Figure> figures) {
  const Problem& problem = stored.problem;
  const std::vector<Arm>& arms = problem.arms;
  const std::optional<Selection>& selection = summary.selection;
  const bool hasPair = summary.betterChoice && summary.betterChoice->earned.ci95 &&
                       !summary.arms[summary.betterChoice->choice.arm].returnsAt.empty();
  Json json{{"task", problem.experiment.task},
            {"preset", presetName(problem.experiment.preset)},
            {"recommendation", adviceJson(stored, summary)},
            {"selected_k",
             selection && problem.batches ? Json(arms[selection->arm].persistence) : Json()},
            {"selected_arm", selection ? Json(arms[selection->arm].name) : Json()},
            {"runs", selection ? selection->runs : 0},
            {"provisional", summary.provisional},
            {"unsettled", selection && selection->unsettled},
            {"selection_loss", estimateJson(summary.selectionLoss)},
            {"better_pair", hasPair ? choiceJson(problem, summary.betterChoice->choice) : Json()},
            {"notes", Json::array()}};
  for (const Note& note : stored.notes) {
    json["notes"].push_back(note.text);
  }
  const auto& log = problem.subject.data().log;
  json["log_notes"] = log ? Json(log->readings) : Json::array();
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    json["arms"].push_back(
        armJson(arms[arm], summary.arms[arm], problem.spaces.hertzAt(arms[arm].persistence)));
  }
  json["baselines"] = Json::array();
  for (const auto& [baseline, earned] : summary.baselines) {
    json["baselines"].push_back(
        {{"name", baseline.name()}, {"expected_return", estimateJson(earned)}});
  }
  json["learned_from"] = problem.imagines() ? "twin" : problem.model ? "model" : "log";
  json["returns_from"] = problem.measuresInTwin()                 ? Json("twin")
                         : problem.experiment.task == logTaskName ? Json()
                                                                  : Json("simulator");
  json["twin"] = twinJson(stored, summary);
  json["figures"] = figuresJson(figures);
  return jsonText(json) + '\n';
}

}  // namespace pfqi::cli
