#pragma once

#include <atomic>

#include "core/base/run_control.hpp"

namespace pfqi {

/// Lets another thread follow and stop one job, such as reading the user's files.
class JobControl : public RunControl {
 public:
  /// Notes how far the job has come, from 0 to 1. Throws Stopped after stop().
  void reach(double fraction) {
    fraction_ = fraction;
    poll();
  }

  [[nodiscard]] double fraction() const { return fraction_; }

 private:
  std::atomic<double> fraction_ = 0;
};

}  // namespace pfqi
