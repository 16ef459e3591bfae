#pragma once

#include "core/log/sheet.hpp"

// The checks that look at how the whole state moves. checks.cpp says when.

namespace pfqi {

/// A last row that has no action may lack a few other inputs too, which keep their values.
void completeClosingRows(Sheet& sheet);
/// A simulator that resets itself logs the reset as a step: after each end, or in the end's place.
void leaveOutResets(Sheet& sheet);
/// Jumps of the whole state, in a log that has nothing to mark a time limit.
void nameUnmarkedResets(Sheet& sheet);
void askIfRowsAreIndependent(Sheet& sheet);
/// A last row gives no transition unless it is terminal, which would lose the reward of a goal.
void askIfLastRowsPay(Sheet& sheet);

}  // namespace pfqi
