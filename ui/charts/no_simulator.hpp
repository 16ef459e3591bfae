#pragma once

#include <QObject>

#include "core/problem/problem.hpp"

namespace pfqi {

/// For a view of returns, when the problem has no evaluator to measure them.
inline QString noSimulatorText(const Problem& problem) {
  const std::shared_ptr<const Log>& log = problem.subject.data().log;
  if (problem.awaitedTwins) {
    return QObject::tr(
        "Run first fits a twin, a simulator learned from the data. This fills in as the policies "
        "are played there.");
  }
  if (problem.twins) {
    return QObject::tr(
        "The twin failed its check, so nothing can play the policies, and this stays empty. The "
        "Twin tab shows how far off it is.");
  }
  if (problem.subject.awaitsSimulator()) {
    return QObject::tr("Its simulator has not been started, so this stays empty.");
  }
  if (!log) {
    return QObject::tr("This program has no simulator of this task, so this stays empty.");
  }
  if (log->batch.transitions.size() < fewestTwinRows) {
    return QObject::tr(
               "The log is too small for a twin, which needs %1 transitions, so this stays empty. "
               "If a built-in task fits the log, choose it under Review.")
        .arg(fewestTwinRows);
  }
  return QObject::tr(
      "With this judge no twin is fitted to play the policies in, so this stays empty. Under "
      "Advanced, set Judge to auto.");
}

}  // namespace pfqi
