#pragma once

#include <optional>

#include <Eigen/Core>

#include "core/batch/batch.hpp"

namespace pfqi {

/// Very many actions that are words leave too few rows, and too little time, to learn each by
/// itself. What they do then has to stand in for the numbers that they lack.
///
/// A row for each action: its mean change in each value of the state, and its mean reward, beyond
/// what the state predicts and in units of their spread. Nothing if the actions are numbers or few,
/// or if those means hardly tell them apart.
std::optional<Eigen::MatrixXd> effectsOfWords(const Batch& batch);

/// Renumbers such actions so that neighbours have like effects. Returns whether it did.
bool orderWordsByEffect(Batch& batch);

}  // namespace pfqi
