#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "core/log/log_source.hpp"
#include "core/outside/session.hpp"
#include "core/outside/step_formulas.hpp"
#include "core/simulator/environment.hpp"

namespace pfqi {

/// The processes of one simulator of the user's. A team borrows one, so there are as many as have
/// ever worked at once. Any thread may use it.
class ProcessPool : public std::enable_shared_from_this<ProcessPool> {
 public:
  /// Runs the user's code. Of `reading`, it takes the levels of the actions and the formulas.
  /// Throws InputError.
  static std::shared_ptr<ProcessPool> start(const SimulatorSource& source, const LogSource& reading,
                                            const RunControl& control);

  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] const Spaces& spaces() const { return spaces_; }

  /// With teams of at most this size. The pool lives as long as it does.
  [[nodiscard]] Environment environment(std::size_t largestTeam);
  /// So that a long message to a slow simulator is not taken for a hang.
  void setUsualSecondsPerStep(double seconds) { secondsPerStep_ = seconds; }

 private:
  class Team;
  class Member;

  ProcessPool(SimulatorSource source, Description description, const LogSource& reading);

  std::unique_ptr<Session> borrow(const RunControl& control);
  void giveBack(std::unique_ptr<Session> session);

  const SimulatorSource source_;
  const Description description_;
  const Spaces spaces_;
  const StepFormulas formulas_;
  std::vector<std::string> actionTexts_;  // As JSON.
  std::atomic<double> secondsPerStep_ = 0;

  std::mutex mutex_;
  std::vector<std::unique_ptr<Session>> idle_;
};

}  // namespace pfqi
