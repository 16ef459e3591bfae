#include "core/log/read_log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/csv_log.hpp"
#include "core/log/hdf5_log.hpp"
#include "core/log/logged_actions.hpp"

namespace pfqi {
namespace {

void attach(Log& log, const Task& task) {
  const bool reordered = log.stateNames != task.stateNames &&
                         std::ranges::is_permutation(log.stateNames, task.stateNames);
  if (log.stateNames.size() != task.stateNames.size() || reordered) {
    throw InputError(fmt::format(
        "Its state is {}, but {}'s is {}, in this order: {}.", oneLine(listed(log.stateNames, 8)),
        task.title, counted(task.stateNames.size(), "value"), listed(task.stateNames, 8)));
  }
  const std::vector<Action> matched = matchActions(log.batch.actions, task);
  for (Transition& transition : log.batch.transitions) {
    transition.action = matched[transition.action];
  }
  log.batch.actions = task.actions;
  log.readings.push_back(
      fmt::format("The state is taken as {}'s: {}.", task.title, listed(task.stateNames, 8)));
}

}  // namespace

LogPreview previewLog(const Inputs& inputs) {
  return whileReading(inputs.logFile, [&] {
    return isHdf5Log(inputs.logFile) ? previewHdf5Log(inputs) : previewCsvLog(inputs);
  });
}

Log inspectLog(const Inputs& inputs, ReadControl& control) {
  return whileReading(inputs.logFile, [&] {
    return isHdf5Log(inputs.logFile) ? readHdf5Log(inputs, control) : readCsvLog(inputs, control);
  });
}

Log readLog(const Inputs& inputs, const Task* attached, ReadControl& control) {
  Log log = inspectLog(inputs, control);
  whileReading(inputs.logFile, [&] {
    if (!log.obstacle.empty()) {
      throw InputError(log.obstacle);
    }
    if (attached != nullptr) {
      attach(log, *attached);
    }
  });
  return log;
}

}  // namespace pfqi
