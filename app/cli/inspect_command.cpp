#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "core/base/json_text.hpp"
#include "core/batch/diagnose.hpp"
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

nlohmann::ordered_json jsonOf(const Log& log) {
  const BatchCounts counts = countsOf(log.batch);
  nlohmann::ordered_json json{{"episodes", log.batch.starts.size()},
                              {"transitions", log.batch.transitions.size()},
                              {"terminals", counts.terminals},
                              {"state_size", log.batch.stateSize},
                              {"state_names", log.stateNames},
                              {"actions", log.batch.actions.fullLabels()},
                              {"action_counts", counts.byAction},
                              {"reward_sum", counts.rewardSum},
                              {"notes", log.readings},
                              {"warnings", diagnose(log.batch, Layout::PerAction)},
                              {"obstacle", nullptr}};
  if (log.batch.actions.size() < 2) {
    json["actions"] = json["action_counts"] = nullptr;
  } else {
    json["behaviour"] = surveyBehaviour(log.batch, {}).kindName();
  }
  return json;
}

std::string textOf(const Prices& prices) {
  return summaryText(prices);
}

std::string textOf(const Log& log) {
  return summaryText(log) +
         (log.batch.actions.size() > 1 ? behaviourText(surveyBehaviour(log.batch, {})) + '\n' : "");
}

void print(const auto& read, ReportFormat format) {
  fmt::print("{}", format == ReportFormat::Json ? jsonText(jsonOf(read)) + '\n' : textOf(read));
}

}  // namespace

void inspectCommand(const InspectRequest& request) {
  PartialExperiment given;
  applyFlags(request.settings, given);
  Experiment draft = given.over({});
  ReadControl control;
  const FileKind kind = request.prices ? FileKind::Prices : kindOf(request.files.front());
  if (request.prices || (kind == FileKind::Prices && draft.log.columns.empty())) {
    draft.trading.prices.files = request.files;
    print(readPrices(draft.trading.prices, control), request.format);
  } else if (request.files.size() > 1) {
    throw InputError("Give one log, or add --prices for files of prices.");
  } else if (kind == FileKind::Result) {
    throw InputError("That is a result file. `pfqi report` prints what it holds.");
  } else {
    draft.log.files = request.files;
    print(readLog(draft.log, control), request.format);
  }
}

}  // namespace pfqi::cli
