#include "core/network/network_regressor.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/base/memory.hpp"
#include "core/base/parallel.hpp"
#include "core/network/adam.hpp"
#include "core/network/network_inputs.hpp"
#include "core/network/network_q.hpp"

namespace pfqi {
namespace {

constexpr std::size_t rowsPerBlock = 250;
/// Each fit starts from the last, so without decay Q grows ever steeper between the samples.
constexpr double weightDecay = 0.3;

struct Setup {
  const Batch& batch;
  NetworkInputs inputs;
  int epochs;
  std::size_t miniBatch;
  double learningRate;

  [[nodiscard]] Network emptyNetwork() const {
    return {static_cast<Eigen::Index>(inputs.map().features()),
            static_cast<Eigen::Index>(inputs.map().outputs())};
  }
};

template <class Numbers>
std::vector<double> doublesOf(const Numbers& numbers) {
  const auto flat = numbers.template cast<double>().eval();
  return {flat.data(), flat.data() + flat.size()};
}

class NetworkFitter final : public Fitter {
 public:
  NetworkFitter(const Setup& setup, StreamKey stream, const RunControl& control)
      : setup_(setup), stream_(stream), control_(control), network_(setup.emptyNetwork()) {
    network_.initialize(RandomStream(stream));
    adam_.mean = adam_.square = Eigen::ArrayXf::Zero(network_.all().size());
  }

  void fit(std::span<const double> targets, int iteration, FitEffort /*effort*/) override {
    rescale(targets);
    if (deviation_ > 0) {
      stream_.index = iteration;
      train(targets, RandomStream(stream_));
    }
  }

  void answer(Query query, std::span<double> answers) override {
    parallelBlocks(answers.size(), rowsPerBlock, [&](std::size_t begin, std::size_t end) {
      const auto transitions = std::span(setup_.batch.transitions).subspan(begin, end - begin);
      const Eigen::ArrayXf outputs = query == Query::Best
                                         ? bestOutputs(transitions)
                                         : ownOutputs(transitions, query == Query::Held);
      // Like a forest's, its answers stay within its targets. Otherwise what it extrapolates at
      // next states feeds on itself, and the values grow without bound.
      std::ranges::copy((mean_ + deviation_ * outputs.cast<double>()).max(lowest_).min(highest_),
                        &answers[begin]);
    });
  }

  [[nodiscard]] std::shared_ptr<const QFunction> function() const override {
    using Rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    Network network = network_;
    const NetworkInputs& inputs = setup_.inputs;
    const Rows first = inputs.shrink().asDiagonal() * network.w1().cast<double>();
    const Rows last = deviation_ * network.w3().cast<double>().transpose();
    NetworkQ::Layers layers;
    layers[0] = {doublesOf(first),
                 doublesOf(network.b1().cast<double>() - inputs.mean().transpose() * first)};
    layers[1] = {doublesOf(network.w2()), doublesOf(network.b2())};
    layers[2] = {doublesOf(last),
                 doublesOf(mean_ + deviation_ * network.b3().cast<double>().array())};
    return std::make_shared<const NetworkQ>(inputs.map(), std::move(layers), inputs.tried());
  }

  void rest() override {}

  [[nodiscard]] std::vector<double> carried() const override {
    Eigen::ArrayXd numbers(3 + 3 * adam_.mean.size());
    numbers << mean_, deviation_, adam_.steps, network_.all().array().cast<double>(),
        adam_.mean.cast<double>(), adam_.square.cast<double>();
    return doublesOf(numbers);
  }

  void carry(std::span<const double> numbers) override {
    mean_ = numbers[0];
    deviation_ = numbers[1];
    adam_.steps = numbers[2];
    const Eigen::Map<const Eigen::ArrayXXd> columns(&numbers[3], adam_.mean.size(), 3);
    network_.all() = columns.col(0).cast<float>();
    adam_.mean = columns.col(1).cast<float>();
    adam_.square = columns.col(2).cast<float>();
  }

 private:
  /// Standardises for these targets, and changes the last layer so that Q keeps its shape. Its
  /// level follows theirs at once, which would otherwise take many steps.
  void rescale(std::span<const double> targets) {
    const Eigen::ArrayXd values =
        Eigen::Map<const Eigen::ArrayXd>(targets.data(), std::ssize(targets));
    lowest_ = values.minCoeff();
    highest_ = values.maxCoeff();
    mean_ = values.mean();
    const double deviation = std::sqrt((values - mean_).square().mean());
    const bool varies = deviation > 1e-12 * std::abs(mean_);
    const auto factor = static_cast<float>(varies ? std::min(deviation_ / deviation, 2.0) : 0);
    network_.w3() *= factor;
    network_.b3() *= factor;
    deviation_ = varies ? deviation : 0;
  }

  // The rate falls to zero, since the noise of a constant one would drown the gaps between actions.
  void train(std::span<const double> targets, RandomStream random) {
    std::vector<std::uint32_t> order(targets.size());
    std::iota(order.begin(), order.end(), 0);
    Propagation propagation(network_);
    Network gradient = setup_.emptyNetwork();
    FloatRows inputs;
    std::vector<int> outputs(setup_.miniBatch);
    std::vector<float> scaled(setup_.miniBatch);

    for (int epoch = 0; epoch < setup_.epochs; ++epoch) {
      for (std::size_t first = 0; first < order.size(); first += setup_.miniBatch) {
        control_.poll();
        const std::size_t rows = std::min(setup_.miniBatch, order.size() - first);
        inputs.resize(static_cast<Eigen::Index>(rows), network_.w1().rows());
        for (std::size_t row = 0; row < rows; ++row) {
          // Fisher and Yates's shuffle, a row at a time.
          const std::size_t at = first + row;
          std::swap(order[at], order[at + random.below(static_cast<int>(order.size() - at))]);
          const Transition& transition = setup_.batch.transitions[order[at]];
          setup_.inputs.write(transition.state, transition.action, inputs,
                              static_cast<Eigen::Index>(row));
          outputs[row] = static_cast<int>(setup_.inputs.map().outputOf(transition.action));
          scaled[row] = static_cast<float>((targets[order[at]] - mean_) / deviation_);
        }
        propagation.findGradient(inputs, outputs, scaled, gradient);
        const double done =
            (epoch + static_cast<double>(first) / static_cast<double>(order.size())) /
            setup_.epochs;
        adam_.descend(network_.all(), gradient.all(), setup_.learningRate * (1 - done),
                      weightDecay);
      }
    }
  }

  /// At each transition's state or next state, with its own action.
  Eigen::ArrayXf ownOutputs(std::span<const Transition> transitions, bool next) {
    control_.poll();
    FloatRows inputs(transitions.size(), network_.w1().rows());
    for (Eigen::Index row = 0; const Transition& each : transitions) {
      setup_.inputs.write(next ? each.next : each.state, each.action, inputs, row++);
    }
    Propagation propagation(network_);
    propagation.forward(inputs);
    Eigen::ArrayXf outputs(inputs.rows());
    for (Eigen::Index row = 0; row < inputs.rows(); ++row) {
      outputs[row] = propagation.output(
          row, static_cast<Eigen::Index>(setup_.inputs.map().outputOf(transitions[row].action)));
    }
    return outputs;
  }

  Eigen::ArrayXf bestOutputs(std::span<const Transition> transitions) {
    const FeatureMap& map = setup_.inputs.map();
    FloatRows inputs(transitions.size(), network_.w1().rows());
    Propagation propagation(network_);
    Eigen::ArrayXf best =
        Eigen::ArrayXf::Constant(inputs.rows(), -std::numeric_limits<float>::infinity());
    for (Action action = 0; action < map.actions().size(); ++action) {
      control_.poll();
      if (action == 0 || map.joint()) {
        for (Eigen::Index row = 0; const Transition& each : transitions) {
          setup_.inputs.write(each.next, action, inputs, row++);
        }
        propagation.forward(inputs);
      }
      const std::size_t output = map.outputOf(action);
      for (Eigen::Index row = 0; setup_.inputs.tried()[output] && row < inputs.rows(); ++row) {
        best[row] = std::max(best[row], propagation.output(row, static_cast<Eigen::Index>(output)));
      }
    }
    return best;
  }

  const Setup& setup_;
  StreamKey stream_;
  const RunControl& control_;
  Network network_;
  Adam adam_;
  // Q = mean + deviation * output
  double mean_ = 0;
  double deviation_ = 0;
  double lowest_ = 0;  // Of the latest targets.
  double highest_ = 0;
};

class NetworkRegressor final : public Regressor {
 public:
  explicit NetworkRegressor(Setup setup) : setup_(std::move(setup)) {}

  [[nodiscard]] std::unique_ptr<Fitter> makeFitter(StreamKey stream,
                                                   const RunControl& control) const override {
    return std::make_unique<NetworkFitter>(setup_, stream, control);
  }

  [[nodiscard]] std::size_t workingBytes() const override {
    return setup_.batch.transitions.size() * 2 * sizeof(double) +
           setup_.miniBatch * 4 * hiddenUnits * sizeof(float);
  }

  [[nodiscard]] std::size_t functionBytes() const override {
    return setup_.emptyNetwork().all().size() * sizeof(double);
  }

 private:
  Setup setup_;
};

}  // namespace

std::unique_ptr<Regressor> makeNetworkRegressor(const Batch& batch, Layout layout,
                                                const NetworkSettings& settings) {
  requireMemory(batch.stateValues.size() * (sizeof(double) + sizeof(float)),
                "Training with these settings");
  return std::make_unique<NetworkRegressor>(
      Setup{batch, NetworkInputs(batch, layout), settings.epochs,
            static_cast<std::size_t>(settings.miniBatch), settings.learningRate});
}

}  // namespace pfqi
