#include "core/network/plain_network.hpp"

#include "core/network/adam.hpp"

namespace pfqi {

Network fitNetwork(const Examples& training, const Examples& heldOut, const Descent& descent,
                   RandomStream random, const RunControl& control) {
  constexpr Eigen::Index miniBatch = 128;
  constexpr int checks = 30;
  constexpr double learningRate = 0.005;
  const auto [steps, weightDecay] = descent;

  Network network(training.inputs.cols(), training.targets.cols());
  Network gradient = network;
  network.initialize(RandomStream(StreamKey{.index = random.bits()}));
  Adam adam{Eigen::ArrayXf::Zero(network.all().size()), Eigen::ArrayXf::Zero(network.all().size())};
  Propagation propagation(network);
  const auto heldOutError = [&] {
    propagation.forward(heldOut.inputs);
    return (propagation.outputs() - heldOut.targets).squaredNorm();
  };

  Network best = network;
  float leastError = heldOutError();
  Examples drawn{FloatRows(miniBatch, training.inputs.cols()),
                 FloatRows(miniBatch, training.targets.cols())};
  for (int step = 1; step <= steps; ++step) {
    control.poll();
    for (Eigen::Index row = 0; row < miniBatch; ++row) {
      const int example = random.below(static_cast<int>(training.inputs.rows()));
      drawn.inputs.row(row) = training.inputs.row(example);
      drawn.targets.row(row) = training.targets.row(example);
    }
    propagation.findGradient(drawn.inputs, drawn.targets, gradient);
    adam.descend(network.all(), gradient.all(), learningRate * (steps - step + 1) / steps,
                 weightDecay);
    if (step * checks % steps < checks) {
      if (const float error = heldOutError(); error < leastError) {
        best = network;
        leastError = error;
      }
    }
  }
  return best;
}

}  // namespace pfqi
