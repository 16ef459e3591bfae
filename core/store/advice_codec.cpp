#include "core/store/advice_codec.hpp"

#include "core/base/json_text.hpp"

namespace pfqi {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Estimate& estimate) {
  return {{"mean", estimate.mean},
          {"ci95", estimate.ci95 ? Json(*estimate.ci95) : Json()},
          {"samples", estimate.samples}};
}

Json jsonOf(Choice choice) {
  return {{"arm", choice.arm}, {"run_at", choice.runAt}};
}

void require(bool condition) {
  if (!condition) {
    throw InputError("Its advice is damaged.");
  }
}

Estimate estimateOf(const Json& json) {
  Estimate estimate{.mean = json.at("mean"), .samples = json.at("samples")};
  if (!json.at("ci95").is_null()) {
    estimate.ci95 = json.at("ci95").get<double>();
  }
  require(estimate.samples > (estimate.ci95 ? 1 : 0));
  return estimate;
}

Choice choiceOf(const Json& json, int arms) {
  const Choice choice{json.at("arm"), json.at("run_at")};
  require(choice.arm >= 0 && choice.arm < arms && choice.runAt >= 1);
  return choice;
}

}  // namespace

std::string encodeAdvice(const Advice& advice) {
  Json json{{"verdict", nameOf(advice.verdict)},
            {"judge", nameOf(advice.judge)},
            {"choice", jsonOf(advice.choice)},
            {"return", advice.earned ? jsonOf(*advice.earned) : Json()},
            {"rates", Json::array()},
            {"baselines", Json::array()}};
  for (const auto& [choice, earned] : advice.rates) {
    json["rates"].push_back({{"choice", jsonOf(choice)}, {"return", jsonOf(earned)}});
  }
  for (const auto& [baseline, earned] : advice.baselines) {
    json["baselines"].push_back({{"kind", baseline.kindName()},
                                 {"rule", baseline.rule},
                                 {"persistence", baseline.persistence},
                                 {"return", jsonOf(earned)}});
  }
  if (advice.doubt) {
    json["doubt"] = nameOf(*advice.doubt);
  }
  if (advice.shareOutside) {
    json["share_outside"] = *advice.shareOutside;
  }
  return jsonText(json, -1);
}

Advice decodeAdvice(std::string_view text, int arms) try {
  const Json json = Json::parse(text);
  Advice advice;
  advice.verdict = enumeratorNamed<Verdict>(verdictNames, json.at("verdict").get<std::string>());
  advice.judge = enumeratorNamed<JudgeKind>(judgeNames, json.at("judge").get<std::string>());
  advice.choice = choiceOf(json.at("choice"), arms);
  if (!json.at("return").is_null()) {
    advice.earned = estimateOf(json.at("return"));
  }
  require(advice.earned || advice.judge == JudgeKind::Index);
  if (json.contains("doubt")) {
    advice.doubt = enumeratorNamed<Doubt>(doubtNames, json.at("doubt").get<std::string>());
  }
  if (json.contains("share_outside")) {
    advice.shareOutside = json.at("share_outside").get<double>();
  }
  require(advice.doubt.has_value() == (advice.verdict == Verdict::Unproven));
  require(advice.doubt ||
          (advice.verdict == Verdict::Unchecked) == (advice.judge == JudgeKind::Index));
  for (const Json& rate : json.at("rates")) {
    advice.rates.push_back({choiceOf(rate.at("choice"), arms), estimateOf(rate.at("return"))});
  }
  for (const Json& each : json.at("baselines")) {
    auto& [baseline, earned] = advice.baselines.emplace_back();
    baseline.kind =
        enumeratorNamed<Baseline::Kind>(Baseline::kindNames, each.at("kind").get<std::string>());
    each.at("rule").get_to(baseline.rule);
    each.at("persistence").get_to(baseline.persistence);
    require(baseline.persistence >= 1);
    earned = estimateOf(each.at("return"));
  }
  return advice;
} catch (const Json::exception&) {
  throw InputError("Its advice is damaged.");
}

}  // namespace pfqi
