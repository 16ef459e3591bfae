#pragma once

#include "core/problem/problem.hpp"

namespace pfqi {

/// A file that has been read again counts as other data, since it may have changed.
inline bool haveSameSubject(const Problem& first, const Problem& second) {
  return first.experiment.task == second.experiment.task &&
         first.subject.data() == second.subject.data();
}

inline bool areSame(const Problem& first, const Problem& second) {
  return haveSameSubject(first, second) && first.experiment == second.experiment;
}

}  // namespace pfqi
