#pragma once

#include <array>
#include <string>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"

namespace pfqi {

/// How the actions of a batch were chosen, which decides what can be learned from it.
struct Behaviour {
  enum class Kind {
    Random,     ///< The state has no say in them.
    Exploring,  ///< A controller's, with random ones among them.
    Fixed,      ///< A controller's alone.
  };

  Kind kind = Kind::Random;
  bool formsTrajectories = true;
  int typicalHold = 1;  ///< The median number of steps for which an action is kept.
  int span = 1;         ///< The steps to take as one, as suitableSpan() has it.

  [[nodiscard]] std::string_view kindName() const {
    return std::array{"random", "exploring", "fixed"}.at(static_cast<std::size_t>(kind));
  }
};

Behaviour surveyBehaviour(const Batch& batch, const RunControl& control);

/// A sentence on what kind of log it is, and what answer it can give.
std::string behaviourText(const Behaviour& behaviour);

}  // namespace pfqi
