#pragma once

#include "core/results/figure.hpp"
#include "core/results/result_table.hpp"

namespace pfqi {

// What lets an engineer decide whether to believe a twin. All but twinLines() require that the
// problem has twins.

/// In sentences: what the policies learned from and why, and how the twin did in its check. It is
/// empty for a problem with neither a log nor a twin.
std::vector<std::string> twinLines(const Problem& problem, const Summary& summary);

/// For each value of the state, the twin's error beside that of "nothing changes".
TextTable twinErrorTable(const Problem& problem);

/// One value of the state over one of the check's stretches, with the twin's prediction and band.
Figure twinStretchFigure(const Problem& problem, int value, int stretch);

/// One value of the state while each action is held.
Figure twinResponseFigure(const Problem& problem, int value);

/// What a way to choose loses in the real simulator, by the first run's pairs.
struct JudgeLoss {
  JudgeKind judge = JudgeKind::Index;
  Choice choice;
  bool fellBack = false;  ///< The twin could not be trusted, and left the choice to B_k.
  double earned = 0;
  double share = 0;  ///< The best pair's return less this, over the best less the uniform policy's.
};

/// Of the advice and of B_k, if a twin was asked to advise where a simulator can tell. Otherwise
/// empty.
std::vector<JudgeLoss> judgeLosses(const Problem& problem, const Results& results,
                                   const Summary& summary);

TextTable judgeLossTable(const Problem& problem, std::span<const JudgeLoss> losses);

}  // namespace pfqi
