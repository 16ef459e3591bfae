#pragma once

#include <QObject>

#include "core/problem/problem.hpp"

namespace pfqi {

/// For a view of returns, when the problem has no evaluator to measure them.
inline QString noSimulatorText(const Stage& stage) {
  return stage.kind == Stage::Kind::Replay
             ? QObject::tr(
                   "A log has no simulator to play the policies in, so this stays empty. If a "
                   "built-in task fits the log, choose it under Review.")
             : QObject::tr("This program has no simulator of this task, so this stays empty.");
}

}  // namespace pfqi
