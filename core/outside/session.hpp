#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/range.hpp"
#include "core/outside/child_process.hpp"
#include "core/outside/simulator_source.hpp"
#include "core/simulator/simulator.hpp"

namespace pfqi {

/// What a simulator says of itself.
struct Description {
  /// One number of an action. It has levels, a range to cut into levels, or neither.
  struct Control {
    std::string name;
    std::vector<double> levels;
    std::optional<Range> range;

    bool operator==(const Control&) const = default;
  };

  std::vector<std::string> stateNames;
  // One of these two is set.
  std::vector<std::string> actionLabels;
  std::vector<Control> controls;
  double stepSeconds = 0;  ///< Each is 0 if it does not say.
  int horizon = 0;
  int mostEpisodes = 0;  ///< That one process can hold at once.
  bool hasRewards = true;
  bool hasFrames = false;

  bool operator==(const Description&) const = default;
};

struct FmuVariable {
  std::string name;
  std::string causality;  ///< "input", "output", "parameter" and so on, as FMI has them.
  bool settable = false;  ///< Before an episode starts.
  std::string about;
};

/// The protocol of docs/simulators.md, with one process. A call throws InputError, which says what
/// went wrong and what the process last printed, and the session is then of no more use.
class Session {
 public:
  struct Reset {
    std::size_t slot = 0;
    std::uint32_t seed = 0;
  };
  struct Hold {
    std::size_t slot = 0;
    std::string_view action;  ///< As JSON.
    int steps = 1;
  };
  struct Step {
    std::vector<double> state;
    StepOutcome outcome;
  };

  /// Runs the user's code.
  explicit Session(const SimulatorSource& source);

  /// It comes before any reset.
  Description describe(const RunControl& control);
  std::vector<FmuVariable> variables(const RunControl& control);
  std::vector<std::vector<double>> reset(std::span<const Reset> resets, const RunControl& control);
  /// Fewer steps come back only where an episode ends. The timeout grows with `secondsPerStep`.
  std::vector<std::vector<Step>> step(std::span<const Hold> holds, double secondsPerStep,
                                      const RunControl& control);
  /// A PNG in base 64, or nothing.
  std::string render(std::size_t slot, const RunControl& control);

  /// False after a call has thrown.
  [[nodiscard]] bool isSound() const { return sound_; }

 private:
  template <class Read>
  auto ask(const std::string& request, double moreSeconds, const RunControl& control, Read read);

  std::string title_;
  int timeoutSeconds_;
  ChildProcess process_;
  std::size_t stateSize_ = 0;
  bool sound_ = true;
};

}  // namespace pfqi
