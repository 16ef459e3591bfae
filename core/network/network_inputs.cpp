#include "core/network/network_inputs.hpp"

namespace pfqi {

NetworkInputs::NetworkInputs(const Batch& batch, Layout layout)
    : map_(batch, layout),
      states_(batch.stateCount(), batch.stateSize),
      controls_(batch.actions.size(), map_.features() - batch.stateSize),
      mean_(map_.features()),
      shrink_(map_.features()),
      tried_(map_.outputs()) {
  for (StateIndex state = 0; state < batch.stateCount(); ++state) {
    map_.write(batch.state(state), 0, std::span(states_.row(state).data(), batch.stateSize));
  }
  Eigen::RowVectorXf row(map_.features());
  for (Action action = 0; action < batch.actions.size(); ++action) {
    map_.write(batch.state(0), action, std::span(row.data(), map_.features()));
    controls_.row(action) = row.tail(controls_.cols());
  }
  normalize(states_, 0);
  normalize(controls_, states_.cols());
  for (const Transition& transition : batch.transitions) {
    tried_[map_.outputOf(transition.action)] = true;
  }
}

void NetworkInputs::normalize(FloatRows& rows, Eigen::Index firstFeature) {
  for (Eigen::Index column = 0; column < rows.cols(); ++column) {
    const Eigen::ArrayXd values = rows.col(column).cast<double>();
    const double mean = values.mean();
    const bool varies = values.minCoeff() < values.maxCoeff();
    // Not by the deviation, which would make a rare flag a huge input.
    const double shrink = varies ? 1 / (values - mean).abs().maxCoeff() : 0;
    rows.col(column) = ((values - mean) * shrink).cast<float>();
    mean_[firstFeature + column] = mean;
    shrink_[firstFeature + column] = shrink;
  }
}

}  // namespace pfqi
