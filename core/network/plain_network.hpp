#pragma once

#include "core/base/run_control.hpp"
#include "core/network/network.hpp"

namespace pfqi {

/// Rows of inputs, each with its row of targets.
struct Examples {
  FloatRows inputs;
  FloatRows targets;
};

struct Descent {
  int steps = 0;
  double weightDecay = 0;
};

/// Fits a network by Adam on Huber's loss, starting from outputs of 0, and gives it as it was
/// when its held-out error was least. Inputs and targets should be of about size 1.
Network fitNetwork(const Examples& training, const Examples& heldOut, const Descent& descent,
                   RandomStream random, const RunControl& control);

}  // namespace pfqi
