#include "core/network/network.hpp"

#include <cmath>

namespace pfqi {
namespace {

template <class Left>
LayerProduct productOf(const Left& left, const float* right, float* out) {
  return {.left = left.data(),
          .rowStep = static_cast<std::size_t>(left.rowStride()),
          .columnStep = static_cast<std::size_t>(left.colStride()),
          .rows = static_cast<std::size_t>(left.rows()),
          .depth = static_cast<std::size_t>(left.cols()),
          .right = right,
          .out = out};
}

template <class Left>
void applyLayer(const Left& inputs, const float* weights, const float* bias, HiddenRows& out) {
  out.resize(inputs.rows(), Eigen::NoChange);
  LayerProduct product = productOf(inputs, weights, out.data());
  product.bias = bias;
  multiply(product);
}

}  // namespace

void Network::initialize(RandomStream random) {
  const auto draw = [&](auto weights, auto bias) {
    const double limit = std::sqrt(6.0 / static_cast<double>(weights.rows() + weights.cols()));
    for (float& weight : std::span(weights.data(), bias.data() + bias.size())) {
      weight = static_cast<float>(random.uniform(-limit, limit));
    }
  };
  draw(w1(), b1());
  draw(w2(), b2());
}

void Network::addOutputs(const Eigen::VectorXf& inputs, Eigen::VectorXf& sums) const {
  using Units = Eigen::Matrix<float, 1, width>;
  const Eigen::Map<const HiddenRows> weights(all_.data(), rows(), width);
  // A layer's bias follows its weights.
  const auto layer = [&](const auto& signal, Eigen::Index first) -> Units {
    Units units = weights.row(first + signal.size());
    for (Eigen::Index input = 0; input < signal.size(); ++input) {
      units += signal[input] * weights.row(first + input);
    }
    return units.cwiseMax(0.0F);
  };
  const Units second = layer(layer(inputs, 0), inputs_ + 1);
  sums += weights.bottomRows(outputs_).lazyProduct(second.transpose()) + all_.tail(outputs_);
}

void Propagation::forward(const FloatRows& inputs) {
  applyLayer(inputs, network_.w1().data(), network_.b1().data(), first_);
  applyLayer(first_, network_.w2().data(), network_.b2().data(), second_);
}

void Propagation::findGradient(const FloatRows& inputs, std::span<const int> outputs,
                               std::span<const float> targets, Network& gradient) {
  forward(inputs);
  const Eigen::Index rows = inputs.rows();
  gradient.all().setZero();

  secondErrors_.resize(rows, Eigen::NoChange);
  for (Eigen::Index row = 0; row < rows; ++row) {
    const int which = outputs[row];
    const float error = (output(row, which) - targets[row]) / static_cast<float>(rows);
    gradient.w3().row(which) += error * second_.row(row);
    gradient.b3()[which] += error;
    const float* weights = network_.w3().row(which).data();
    const float* active = second_.row(row).data();
    float* errors = secondErrors_.row(row).data();
    for (std::size_t unit = 0; unit < hiddenUnits; ++unit) {
      errors[unit] = weights[unit] * (active[unit] > 0 ? error : 0);
    }
  }
  propagateBack(inputs, gradient);
}

void Propagation::findGradient(const FloatRows& inputs, const FloatRows& targets,
                               Network& gradient) {
  forward(inputs);
  const FloatRows errors =
      (outputs() - targets).cwiseMax(-1.0F).cwiseMin(1.0F) / static_cast<float>(inputs.rows());
  gradient.all().setZero();
  gradient.b3() = errors.colwise().sum();
  multiply(productOf(errors.transpose(), second_.data(), gradient.w3().data()));
  secondErrors_.resize(inputs.rows(), Eigen::NoChange);
  LayerProduct back = productOf(errors, network_.w3().data(), secondErrors_.data());
  back.gate = second_.data();
  multiply(back);
  propagateBack(inputs, gradient);
}

FloatRows Propagation::outputs() const {
  return second_.lazyProduct(network_.w3().transpose()).rowwise() + network_.b3().transpose();
}

void Propagation::propagateBack(const FloatRows& inputs, Network& gradient) {
  const Eigen::Index rows = inputs.rows();
  for (Eigen::Index row = 0; row < rows; ++row) {
    gradient.b2() += secondErrors_.row(row);
  }
  multiply(productOf(first_.transpose(), secondErrors_.data(), gradient.w2().data()));

  firstErrors_.resize(rows, Eigen::NoChange);
  transposed_ = network_.w2().transpose();
  LayerProduct back = productOf(secondErrors_, transposed_.data(), firstErrors_.data());
  back.gate = first_.data();
  multiply(back);
  for (Eigen::Index row = 0; row < rows; ++row) {
    gradient.b1() += firstErrors_.row(row);
  }
  multiply(productOf(inputs.transpose(), firstErrors_.data(), gradient.w1().data()));
}

}  // namespace pfqi
