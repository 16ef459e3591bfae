#include "core/twin/dynamics.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include <Eigen/Cholesky>

#include "core/base/parallel.hpp"
#include "core/twin/stored.hpp"
#include "core/twin/streams.hpp"

namespace pfqi {
namespace {

constexpr int greatestDepth = 32;
/// A longer past is not tried if it would bring more features than this.
constexpr Eigen::Index mostFeatures = 320;

Eigen::Index featureCount(const Encoding& encoding, History history) {
  return encoding.sizeWith(history) + encoding.actionSize();
}

Eigen::VectorXf featuresOf(const Encoding& encoding, const Trajectory& past, Action action,
                           History history) {
  Eigen::VectorXf features(featureCount(encoding, history));
  encoding.writePast(
      past, history,
      encoding.writeAction(action, encoding.writeState(past.state(), features.data())));
  return features;
}

Examples examplesOf(const Encoding& encoding, const Excerpt& rows, History history) {
  Examples all{FloatRows(rows.size(), featureCount(encoding, history)),
               FloatRows(rows.size(), encoding.stateSize())};
  const Eigen::ArrayXd& usual = encoding.usualChange();
  parallelBlocks(rows.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (auto row = static_cast<Eigen::Index>(begin); std::cmp_less(row, end); ++row) {
      const Trajectory past = rows.pastOf(row, history.depth());
      all.inputs.row(row) = featuresOf(encoding, past, rows[row].action, history);
      const Eigen::ArrayXd change =
          arrayOf(rows.batch().state(rows[row].next)) - arrayOf(past.state());
      all.targets.row(row) = (usual > 0).select(change / usual, 0).cast<float>();
    }
  });
  return all;
}

Examples selection(const Examples& all, const std::vector<std::size_t>& rows) {
  return {all.inputs(rows, Eigen::all), all.targets(rows, Eigen::all)};
}

/// The rows outside a fold, and so many within it.
std::pair<Examples, Examples> split(const Examples& all, const Excerpt& rows, int fold,
                                    std::size_t mostHeldOut) {
  const auto heldOut = [&](std::size_t row) { return rows.foldOf(row) == fold; };
  return {selection(all, rowsWhere(rows, std::not_fn(heldOut))),
          selection(all, rowsWhere(rows, heldOut, mostHeldOut))};
}

//   (X'X + ridge I) W = X'Y,   where X has a last column of ones
FloatRows ridgeRegression(const Examples& examples) {
  constexpr double ridge = 0.1;  // As much as a tenth of a row.
  const Eigen::Index size = examples.inputs.cols() + 1;
  Eigen::MatrixXd x(examples.inputs.rows(), size);
  x << examples.inputs.cast<double>(), Eigen::VectorXd::Ones(x.rows());
  Eigen::MatrixXd gram = ridge * Eigen::MatrixXd::Identity(size, size);
  gram.selfadjointView<Eigen::Lower>().rankUpdate(x.transpose());
  return gram.ldlt().solve(x.transpose() * examples.targets.cast<double>()).cast<float>();
}

FloatRows residualsOf(const Examples& examples, const FloatRows& linear) {
  const Eigen::Index last = linear.rows() - 1;
  return (examples.targets - examples.inputs * linear.topRows(last)).rowwise() - linear.row(last);
}

/// The geometric mean of the values' squared errors, in which each counts alike however well it is
/// predicted, down to a floor.
double typicalSquare(const FloatRows& errors) {
  constexpr double floor = 1e-4;
  return std::exp((errors.cast<double>().array().square().colwise().mean() + floor).log().mean());
}

/// The position of the first error that is at most so many times the least.
std::size_t firstWithin(std::span<const double> errors, double factor) {
  const double enough = factor * std::ranges::min(errors);
  return std::ranges::find_if(errors, [&](double error) { return !(error > enough); }) -
         errors.begin();
}

/// The first of these with which a ridge regression's held-out error is within a factor of the
/// least.
History shortestSufficient(const Encoding& encoding, const Excerpt& rows,
                           std::vector<History> histories, double factor,
                           const RunControl& control) {
  std::erase_if(histories,
                [&](History each) { return featureCount(encoding, each) > mostFeatures; });
  std::vector<double> errors(histories.size());
  parallelFor(histories.size(), [&](std::size_t index) {
    const Examples all = examplesOf(encoding, rows, histories[index]);
    for (int fold = 0; fold < Excerpt::folds; ++fold) {
      control.poll();
      const auto [training, heldOut] = split(all, rows, fold, rows.size());
      errors[index] += typicalSquare(residualsOf(heldOut, ridgeRegression(training)));
    }
  });
  return histories.empty() ? History() : histories[firstWithin(errors, factor)];
}

int stepsFor(std::size_t rows) {
  return static_cast<int>(3000 * std::clamp(std::sqrt(static_cast<double>(rows) / 6000), 0.5, 3.0));
}

}  // namespace

Eigen::VectorXf Dynamics::Member::predict(const Eigen::VectorXf& features) const {
  Eigen::VectorXf change = linear.row(features.size());
  change.noalias() += linear.topRows(features.size()).transpose().lazyProduct(features);
  network.addOutputs(features, change);
  return change;
}

Dynamics::Member Dynamics::fitMember(const Examples& all, const Excerpt& rows, int fold,
                                     const Descent& descent, const StreamKey& stream,
                                     const RunControl& control) {
  auto [training, heldOut] = split(all, rows, fold, 4000);
  Member member{ridgeRegression(training)};
  training.targets = residualsOf(training, member.linear);
  heldOut.targets = residualsOf(heldOut, member.linear);
  const Eigen::ArrayXf sizes = training.targets.array().square().colwise().mean().sqrt().max(1e-6F);
  training.targets.array().rowwise() /= sizes.transpose();
  heldOut.targets.array().rowwise() /= sizes.transpose();
  member.network = fitNetwork(training, heldOut, descent, RandomStream(stream), control);
  member.network.w3().array().colwise() *= sizes;
  member.network.b3().array() *= sizes;
  return member;
}

Dynamics::Form Dynamics::suitableForm(const Encoding& encoding, const Excerpt& rows, int seed,
                                      const RunControl& control) {
  // A long past of changes also lets a fit mimic what is not linear, which holds only along the
  // logged paths. So it has to gain far more than a long past of actions does.
  History linear = shortestSufficient(
      encoding, rows, {{2, 2}, {2, 4}, {2, 8}, {2, 12}, {2, 16}, {2, greatestDepth}}, 1.003,
      control);
  linear = shortestSufficient(
      encoding, rows,
      {{0, linear.actions}, {2, linear.actions}, {4, linear.actions}, {8, linear.actions}}, 1.04,
      control);

  // Noisy data need a smooth network, and exact data a sharp one.
  const std::array<Form, 4> forms{{{{}, 1}, {{}, 0.05}, {linear, 1}, {linear, 0.05}}};
  std::array<double, forms.size()> errors{};
  parallelFor(forms.size(), [&](std::size_t index) {
    const Examples all = examplesOf(encoding, rows, forms[index].history);
    const Member member =
        fitMember(all, rows, 0, {stepsFor(rows.size()) / 2, forms[index].weightDecay},
                  streamOf(seed, TwinPart::Network), control);
    Examples heldOut = split(all, rows, 0, 4000).second;
    for (Eigen::Index row = 0; row < heldOut.inputs.rows(); ++row) {
      heldOut.targets.row(row) -= member.predict(heldOut.inputs.row(row));
    }
    errors[index] = typicalSquare(heldOut.targets);
  });
  const std::size_t plain = firstWithin(std::span(errors).first(2), 1.1);
  const std::size_t withPast = 2 + firstWithin(std::span(errors).last(2), 1.1);
  return forms[errors[plain] <= errors[withPast] ? plain : withPast];
}

Dynamics::Dynamics(Encoding encoding, const Excerpt& rows, const Form& form, int seed, int number,
                   const RunControl& control)
    : encoding_(std::move(encoding)), history_(form.history), members_(members) {
  const Examples all = examplesOf(encoding_, rows, history_);
  parallelFor(members, [&](std::size_t fold) {
    members_[fold] =
        fitMember(all, rows, static_cast<int>(fold), {stepsFor(rows.size()), form.weightDecay},
                  streamOf(seed, TwinPart::Network, number * members + fold), control);
  });
  outside_ = findOutsideInputs(rows, [&](std::size_t row, Eigen::Index value) {
    return members_[rows.foldOf(row)].predict(
        all.inputs.row(static_cast<Eigen::Index>(row)))[value];
  });
  fitNoise(all, rows, streamOf(seed, TwinPart::Noise, number), control);
}

void Dynamics::fitNoise(const Examples& all, const Excerpt& rows, const StreamKey& stream,
                        const RunControl& control) {
  // A jump is no noise, in its own value or in those that follow from it.
  const auto isCalm = [&](std::size_t row) {
    return std::ranges::all_of(outside_, [&](const OutsideInput& input) {
      return all.targets(static_cast<Eigen::Index>(row), input.value) == 0;
    });
  };
  std::vector<std::size_t> sample = rowsWhere(rows, isCalm, 8192);
  sample.resize(std::max<std::size_t>(sample.size(), 1));
  const Examples chosen = selection(all, sample);
  errors_ = chosen.targets;
  for (Eigen::Index row = 0; row < errors_.rows(); ++row) {
    errors_.row(row) -= members_[rows.foldOf(sample[row])].predict(chosen.inputs.row(row));
  }
  for (const OutsideInput& input : outside_) {
    errors_.col(input.value).setZero();
  }
  const Eigen::ArrayXf usual = errors_.array().square().colwise().mean().max(1e-20F);
  const Eigen::ArrayXf squares =
      (errors_.array().square().rowwise() / usual.transpose()).rowwise().mean();
  std::vector<SampleForest::Item> items(sample.size());
  std::iota(items.begin(), items.end(), 0);
  nearby_ = SampleForest(
      columnsOf(chosen.inputs.leftCols(featureCount(encoding_, {}))), items,
      [&](int /*tree*/, SampleForest::Item row) { return squares[row] / (1 + squares[row]); },
      {4, 32, stream}, control);
}

Dynamics::Dynamics(const nlohmann::json& stored, const Spaces& spaces)
    : encoding_(stored.at("encoding"), spaces),
      history_{stored.at("changes"), stored.at("actions")},
      members_(members) {
  requireOfPolicy(history_.changes >= 0 && history_.actions >= 0 && depth() <= greatestDepth);
  const Eigen::Index features = featureCount(encoding_, history_);
  const Eigen::Index size = encoding_.stateSize();
  for (std::size_t index = 0; index < members_.size(); ++index) {
    const nlohmann::json& own = stored.at("members").at(index);
    Member& member = members_[index];
    member.linear = decodeNumbers<FloatRows>(own.at("linear"), size, features + 1);
    member.network = Network(features, size);
    member.network.all() =
        decodeNumbers<Eigen::VectorXf>(own.at("network"), 1, member.network.all().size());
  }
  for (const nlohmann::json& own : stored.value("outside", nlohmann::json::array())) {
    const auto levels = decodeNumbers<Eigen::ArrayXd>(own.at("levels"), 1);
    outside_.push_back({own.at("value"), own.at("chance"), {levels.begin(), levels.end()}});
    requireOfPolicy(outside_.back().value >= 0 && outside_.back().value < size);
  }
  errors_ = decodeNumbers<FloatRows>(stored.at("errors"), size);
  nearby_ = SampleForest(stored.at("nearby"), featureCount(encoding_, {}), errors_.rows());
}

Eigen::ArrayXd Dynamics::next(int member, const Trajectory& past, Action action,
                              RandomStream* noise) const {
  const Eigen::VectorXf features = featuresOf(encoding_, past, action, history_);
  Eigen::VectorXf change = members_[member].predict(features);
  if (noise != nullptr) {
    // Of either sign, since the mean of a few errors would be a drift that adds up.
    const auto error = errors_.row(nearby_.draw(forestRow(features), *noise)).transpose();
    change += noise->below(2) == 0 ? error * 1.0F : error * -1.0F;
  }
  Eigen::ArrayXd next =
      arrayOf(past.state()) + encoding_.usualChange() * change.array().cast<double>();
  for (const OutsideInput& input : outside_) {
    const double present = past.state()[input.value];
    next[input.value] = noise != nullptr ? input.next(present, *noise) : present;
  }
  return next;
}

Eigen::ArrayXd Dynamics::usualError() const {
  return encoding_.usualChange() *
         errors_.cast<double>().array().square().colwise().mean().sqrt().transpose();
}

nlohmann::json Dynamics::encode() const {
  nlohmann::json stored{{"encoding", encoding_.encode()},
                        {"changes", history_.changes},
                        {"actions", history_.actions},
                        {"errors", encodeNumbers(errors_)},
                        {"nearby", nearby_.encode()}};
  for (const auto& [value, chance, levels] : outside_) {
    stored["outside"].push_back(
        {{"value", value}, {"chance", chance}, {"levels", encodeNumbers(levels)}});
  }
  for (const Member& member : members_) {
    stored["members"].push_back({{"linear", encodeNumbers(member.linear)},
                                 {"network", encodeNumbers(member.network.all())}});
  }
  return stored;
}

}  // namespace pfqi
