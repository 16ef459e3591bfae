#pragma once

#include <QString>

#include <fmt/format.h>

#include "core/log/read_log.hpp"
#include "core/task/task.hpp"

namespace pfqi::test {

inline Log readLogAt(const std::string& path, LogSource source = {}, const Task* task = nullptr) {
  source.files = {path};
  JobControl control;
  Log log = readLog(source, control);
  if (task != nullptr) {
    attach(log, {task->stateNames, task->actions}, task->title);
  }
  return log;
}

/// "0 1>a 5>2 3; ..." for state, action, reward and next state, with "end" for a terminal state and
/// a bar between episodes.
inline QString stepsOf(const Log& log) {
  std::vector<std::string> episodes;
  for (const auto episode : log.batch.episodes()) {
    std::vector<std::string> steps;
    for (const Transition& step : episode) {
      steps.push_back(fmt::format(
          "{}>{} {}>{}", fmt::join(log.batch.state(step.state), " "),
          log.batch.actions.fullLabel(step.action), step.reward,
          step.terminal ? "end" : fmt::to_string(fmt::join(log.batch.state(step.next), " "))));
    }
    episodes.push_back(fmt::to_string(fmt::join(steps, "; ")));
  }
  return QString::fromStdString(fmt::to_string(fmt::join(episodes, " | ")));
}

}  // namespace pfqi::test
