#pragma once

#include <span>

#include <Eigen/Core>

#include "core/base/random.hpp"
#include "core/network/layer_product.hpp"

namespace pfqi {

using FloatRows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using HiddenRows = Eigen::Matrix<float, Eigen::Dynamic, hiddenUnits, Eigen::RowMajor>;

/// The weights of two rectified layers and a linear one, or a gradient with respect to them:
///   outputs = max(0, max(0, x W1 + b1) W2 + b2) W3' + b3
/// They lie in one vector, so that an optimiser need not know the layers.
class Network {
 public:
  /// All zero.
  Network(Eigen::Index inputs, Eigen::Index outputs)
      : inputs_(inputs), outputs_(outputs), all_(Eigen::VectorXf::Zero(rows() * width + outputs)) {}

  /// Glorot and Bengio's uniform draw for the hidden layers. The output stays 0, as Q starts.
  void initialize(RandomStream random);

  /// Adds the outputs for one row of inputs. Unlike training, it rounds alike on every processor.
  void addOutputs(const Eigen::VectorXf& inputs, Eigen::VectorXf& sums) const;

  [[nodiscard]] Eigen::VectorXf& all() { return all_; }
  [[nodiscard]] const Eigen::VectorXf& all() const { return all_; }

  [[nodiscard]] auto w1() { return matrix().topRows(inputs_); }
  [[nodiscard]] auto b1() { return matrix().row(inputs_); }
  [[nodiscard]] auto w2() { return matrix().middleRows(inputs_ + 1, width); }
  [[nodiscard]] auto b2() { return matrix().row(inputs_ + 1 + width); }
  [[nodiscard]] auto w3() { return matrix().bottomRows(outputs_); }
  [[nodiscard]] auto b3() { return all_.tail(outputs_); }

 private:
  static constexpr Eigen::Index width = hiddenUnits;

  [[nodiscard]] Eigen::Index rows() const { return inputs_ + width + outputs_ + 2; }
  [[nodiscard]] Eigen::Map<HiddenRows> matrix() { return {all_.data(), rows(), width}; }

  Eigen::Index inputs_;
  Eigen::Index outputs_;
  Eigen::VectorXf all_;
};

/// Passes rows of inputs through a network, which it only reads, and errors back. It keeps its
/// buffers from one call to the next.
class Propagation {
 public:
  explicit Propagation(Network& network) : network_(network) {}

  void forward(const FloatRows& inputs);
  /// After forward().
  [[nodiscard]] float output(Eigen::Index row, Eigen::Index which) const {
    return second_.row(row).dot(network_.w3().row(which)) + network_.b3()[which];
  }

  /// The gradient of half the mean of (output(row, outputs[row]) - targets[row])^2.
  void findGradient(const FloatRows& inputs, std::span<const int> outputs,
                    std::span<const float> targets, Network& gradient);
  /// The same for every output at once, with a row of targets for each row of inputs. The loss is
  /// Huber's, which is linear past an error of 1.
  void findGradient(const FloatRows& inputs, const FloatRows& targets, Network& gradient);
  /// After forward(), a row for each of its inputs.
  [[nodiscard]] FloatRows outputs() const;

 private:
  /// From the gradient at the second layer's sums.
  void propagateBack(const FloatRows& inputs, Network& gradient);

  Network& network_;
  HiddenRows first_;  // Each layer's activations, and the gradient at its sums.
  HiddenRows second_;
  HiddenRows firstErrors_;
  HiddenRows secondErrors_;
  HiddenRows transposed_;
};

}  // namespace pfqi
