#include "core/ofvi/option_value_iteration.hpp"

#include <algorithm>
#include <atomic>

#include <Eigen/Cholesky>

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"

namespace pfqi {
namespace {

/// The sampled states of one group: a column of features and a target for each.
struct Samples {
  Eigen::MatrixXd features;
  Eigen::VectorXd targets;
};

//   (F'F + ridge J) w = F'y,   where J is the identity with 0 for the constant
Eigen::VectorXd leastSquares(const Samples& samples, double ridge) {
  const Eigen::Index size = samples.features.rows();
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(size, size);
  gram.selfadjointView<Eigen::Lower>().rankUpdate(samples.features);
  gram.diagonal().tail(size - 1).array() += ridge;
  return gram.ldlt().solve(samples.features * samples.targets);
}

}  // namespace

//   y(x) = max over the options o that may start at x of the mean of R + gamma^D V(end)
std::int64_t iterateValues(const GenerativeModel& model, Lookahead& lookahead, int states,
                           const StreamKey& stream, const RunControl& control) {
  const Basis basis = model.basis();
  std::vector<double> weights(lookahead.weights.size());
  std::atomic<std::int64_t> simulated = 0;

  parallelFor(basis.groups, [&](std::size_t group) {
    const auto count =
        static_cast<Eigen::Index>((states + basis.groups - 1 - group) / basis.groups);
    Samples samples{Eigen::MatrixXd(basis.features, count), Eigen::VectorXd(count)};
    parallelBlocks(count, 100, [&](std::size_t begin, std::size_t end) {
      std::vector<double> state = model.startState();
      std::vector<double> q(lookahead.options->size());
      std::int64_t steps = 0;
      for (std::size_t row = begin; row < end; ++row) {
        control.poll();
        const auto n = static_cast<int>(row * basis.groups + group);
        StreamKey key = stream;
        key.index += n;
        RandomStream random(key);
        model.drawState(n, random, state);
        steps += model.estimate(lookahead, state, random, q);
        samples.targets[static_cast<Eigen::Index>(row)] = std::ranges::max(q);
        model.writeFeatures(state, std::span(samples.features.data() + row * basis.features,
                                             static_cast<std::size_t>(basis.features)));
      }
      simulated += steps;
    });
    std::ranges::copy(leastSquares(samples, basis.ridge), &weights[group * basis.features]);
  });

  if (!std::ranges::all_of(weights, [](double weight) { return std::abs(weight) < 1e30; })) {
    throw InputError("The values have grown without bound. Draw more states, or lower gamma.");
  }
  lookahead.weights = std::move(weights);
  return simulated;
}

}  // namespace pfqi
