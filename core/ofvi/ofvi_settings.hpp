#pragma once

#include <string>

namespace pfqi {

struct OfviSettings {
  std::string optionSets = "none";  ///< Names of the task's, with commas between them.
  double optionOffset = 0;          ///< Delta, in optimal replacement.
  double startValue = 0;            ///< V_0
  int sampledStates = 100;          ///< N
  int executions = 10;              ///< L
  int degree = 4;

  bool operator==(const OfviSettings&) const = default;
};

}  // namespace pfqi
