#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/own_simulator.hpp"
#include "app/cli/reading.hpp"
#include "core/base/json_text.hpp"
#include "core/batch/profile.hpp"
#include "core/log/read_log.hpp"
#include "core/prices/read_prices.hpp"
#include "core/problem/file_kind.hpp"
#include "core/twin/behaviour.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {
namespace {

nlohmann::ordered_json jsonOf(const Prices& prices) {
  return {{"bars", prices.bars},
          {"first_close", prices.firstClose},
          {"days", prices.days.size()},
          {"training_days", prices.trainingDays().size()},
          {"scored_days", prices.scoredDays().size()},
          {"left_out", prices.leftOut},
          {"notes", prices.readings}};
}

nlohmann::ordered_json jsonOf(const Log& log, const std::string& obstacle) {
  const BatchCounts counts = countsOf(log.batch);
  nlohmann::ordered_json json{{"episodes", log.batch.starts.size()},
                              {"transitions", log.batch.transitions.size()},
                              {"terminals", counts.terminals},
                              {"step_seconds", nullptr},
                              {"state_size", log.batch.stateSize},
                              {"state_names", log.stateNames},
                              {"actions", log.batch.actions.fullLabels()},
                              {"action_counts", counts.byAction},
                              {"reward_sum", counts.rewardSum},
                              {"notes", log.readings},
                              {"warnings", warningsOf(log)},
                              {"obstacle", nullptr}};
  if (log.stepSeconds > 0) {
    json["step_seconds"] = log.stepSeconds;
  }
  if (!obstacle.empty()) {
    json["actions"] = json["action_counts"] = nullptr;
    json["obstacle"] = obstacle;
  } else {
    json["behaviour"] = surveyBehaviour(log.batch, {}).kindName();
  }
  return json;
}

nlohmann::ordered_json jsonOf(const OwnSimulator& own) {
  return {{"state_names", own.spaces.stateNames},
          {"actions", own.spaces.actions.fullLabels()},
          {"step_seconds",
           own.spaces.stepSeconds > 0 ? nlohmann::ordered_json(own.spaces.stepSeconds) : nullptr},
          {"horizon", own.environment.horizon},
          {"repeats", own.repeats},
          {"frames", !own.frame.shapes.empty()}};
}

std::string pricesText(const PriceSource& source, ReportFormat format, JobControl& control) {
  const Prices prices = readPrices(source, control);
  return format == ReportFormat::Json ? jsonText(jsonOf(prices)) + '\n' : summaryText(prices);
}

/// Even a log whose actions do not suit can be looked at.
std::string logText(const LogSource& source, ReportFormat format, JobControl& control) {
  const Examination found = examineLog(readLogTable(source, control), source, control);
  const std::optional<Log>& log = found.log ? found.log : found.unready;
  if (!log) {
    throw refusalOf(source, found.obstacle.value_or(Obstacle()));
  }
  const std::string obstacle = found.obstacle ? obstacleText(*found.obstacle, source) : "";
  if (format == ReportFormat::Json) {
    return jsonText(jsonOf(*log, obstacle)) + '\n';
  }
  return fmt::format("{}{}\n", found.summary,
                     found.obstacle ? "Not ready for training. " + obstacle
                                    : behaviourText(surveyBehaviour(log->batch, control)));
}

}  // namespace

void inspectCommand(const InspectRequest& request) {
  PartialExperiment given;
  applyFlags(request.settings, given);
  Experiment draft = given.over({});
  if (request.files.empty() == !draft.simulator.isNamed()) {
    throw InputError("Give either files, or a simulator with --gym, --fmu or --simulator.");
  }
  if (request.files.empty()) {
    const auto own = startWithConsent(draft, request.settings, false, {});
    fmt::print("{}", request.format == ReportFormat::Json ? jsonText(jsonOf(*own)) + '\n'
                                                          : own->summaryText());
    return;
  }
  draft.log.files = draft.trading.prices.files = request.files;
  const FileKind kind = request.prices ? FileKind::Prices : kindOf(request.files.front());
  if (kind == FileKind::Result) {
    throw InputError("That is a result file. `pfqi report` prints what it holds.");
  }
  if (kind == FileKind::Script || kind == FileKind::Fmu) {
    throw InputError("That is a simulator, which runs only if you give it with --gym or --fmu.");
  }
  const bool arePrices = request.prices || (kind == FileKind::Prices && draft.log.columns.empty() &&
                                            draft.log.reward.empty());
  std::string text;
  followReading(draft.log, [&](JobControl& control) {
    text = arePrices ? pricesText(draft.trading.prices, request.format, control)
                     : logText(draft.log, request.format, control);
  });
  fmt::print("{}", text);
}

}  // namespace pfqi::cli
