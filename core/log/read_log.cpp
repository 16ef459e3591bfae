#include "core/log/read_log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/csv_log.hpp"
#include "core/log/hdf5_log.hpp"
#include "core/log/logged_actions.hpp"

namespace pfqi {

void attach(Log& log, const Spaces& spaces, std::string_view task) {
  const bool reordered = log.stateNames != spaces.stateNames &&
                         std::ranges::is_permutation(log.stateNames, spaces.stateNames);
  if (log.stateNames.size() != spaces.stateNames.size() || reordered) {
    throw InputError(fmt::format(
        "Its state is {}, but {}'s is {}, in this order: {}.", oneLine(listed(log.stateNames, 8)),
        task, counted(spaces.stateNames.size(), "value"), listed(spaces.stateNames, 8)));
  }
  const std::vector<Action> matched = matchActions(log.batch.actions, spaces.actions, task);
  for (Transition& transition : log.batch.transitions) {
    transition.action = matched[transition.action];
  }
  log.batch.actions = spaces.actions;
  log.readings.push_back(
      fmt::format("The state is taken as {}'s: {}.", task, listed(spaces.stateNames, 8)));
}

Table readLogTable(const LogSource& /*source*/, ReadControl& /*control*/) {
  return {};
}

Examination examineLog(const Table& /*table*/, const LogSource& source, ReadControl& control) {
  Examination examination;
  try {
    examination.preview =
        isHdf5Log(source.files.front()) ? previewHdf5Log(source) : previewCsvLog(source);
    examination.log = readLog(source, control);
    examination.summary = summaryText(*examination.log);
  } catch (const InputError& error) {
    examination.obstacle = {error.what()};
    examination.summary = "Not ready for training.\n";
  }
  return examination;
}

Log readLog(const LogSource& source, ReadControl& control) {
  return whileReading(source.files.front(), [&] {
    return isHdf5Log(source.files.front()) ? readHdf5Log(source, control)
                                           : readCsvLog(source, control);
  });
}

}  // namespace pfqi
