#pragma once

#include <span>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// States, one after another.
struct StateList {
  std::size_t stateSize = 0;
  std::vector<double> values;

  [[nodiscard]] std::size_t size() const { return values.size() / stateSize; }
  [[nodiscard]] StateView operator[](std::size_t row) const {
    return std::span(values).subspan(row * stateSize, stateSize);
  }
  void add(StateView state) { values.insert(values.end(), state.begin(), state.end()); }
};

/// States, each with what a teacher makes of every action there.
struct Lessons {
  StateList states;
  std::vector<std::vector<double>> values;

  /// Adds at most so many of the states, drawn evenly from all of them.
  void add(const QFunction& teacher, const StateList& from, std::size_t most, RandomStream random,
           const RunControl& control);
};

}  // namespace pfqi
