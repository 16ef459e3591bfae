#include "core/exact/exact_mdp.hpp"

#include <cmath>

#include <Eigen/LU>

namespace pfqi {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The sum over i >= 0 of (discount chain)^i v.
VectorXd discountedSum(double discount, const MatrixXd& chain, const VectorXd& v) {
  return (MatrixXd::Identity(v.size(), v.size()) - discount * chain).partialPivLu().solve(v);
}

/// What some steps of one chain do: where they lead, what they earn, and their discount.
struct Stretch {
  MatrixXd moves;
  VectorXd rewards;
  double discount;

  [[nodiscard]] Stretch then(const Stretch& next) const {
    return {moves * next.moves, rewards + discount * (moves * next.rewards),
            discount * next.discount};
  }

  /// By squaring.
  [[nodiscard]] Stretch repeated(int times) const {
    if (times == 1) {
      return *this;
    }
    const Stretch half = repeated(times / 2);
    return times % 2 == 0 ? half.then(half) : then(half.then(half));
  }
};

double roundingOf(const ExactMdp::Table& q) {
  return 1e-11 * q.cwiseAbs().maxCoeff();
}

}  // namespace

ExactMdp::ExactMdp(const FiniteMdp& mdp, double gamma)
    : moves_(mdp.actions(), MatrixXd::Zero(mdp.states(), mdp.states())),
      rewards_(Table::Zero(mdp.states(), mdp.actions())),
      starts_(Eigen::Map<const VectorXd>(mdp.starts.data(), mdp.states())),
      gamma_(gamma) {
  for (int state = 0; state < mdp.states(); ++state) {
    for (Action action = 0; action < mdp.actions(); ++action) {
      for (const auto& [probability, next, reward, terminal] : mdp.outcomes[state][action]) {
        rewards_(state, action) += probability * reward;
        moves_[action](state, next) += terminal ? 0 : probability;
      }
    }
  }
}

ExactMdp ExactMdp::persisted(int k) const {
  ExactMdp held = *this;
  for (Index action = 0; action < rewards_.cols(); ++action) {
    Stretch stretch = Stretch{moves_[action], rewards_.col(action), gamma_}.repeated(k);
    held.moves_[action] = std::move(stretch.moves);
    held.rewards_.col(action) = stretch.rewards;
    held.gamma_ = stretch.discount;
  }
  return held;
}

MatrixXd ExactMdp::chain(const Policy& policy) const {
  MatrixXd rows(rewards_.rows(), rewards_.rows());
  for (Index state = 0; state < rows.rows(); ++state) {
    rows.row(state) = moves_[policy[state]].row(state);
  }
  return rows;
}

ExactMdp::Table ExactMdp::expectNext(const VectorXd& v) const {
  return expectHeld(v.replicate(1, rewards_.cols()));
}

ExactMdp::Table ExactMdp::expectHeld(const Table& f) const {
  Table expected(f.rows(), f.cols());
  for (Index action = 0; action < f.cols(); ++action) {
    expected.col(action) = moves_[action] * f.col(action);
  }
  return expected;
}

ExactMdp::Table ExactMdp::backUp(const Policy& policy, const Table& f) const {
  return rewards_ + gamma_ * expectNext(underPolicy(policy, f));
}

ExactMdp::Table ExactMdp::backUpBest(const Table& f) const {
  return rewards_ + gamma_ * expectNext(f.rowwise().maxCoeff());
}

ExactMdp::Table ExactMdp::backUpHeld(const Table& f) const {
  return rewards_ + gamma_ * expectHeld(f);
}

ExactMdp::Table ExactMdp::valueOf(const Policy& policy) const {
  return rewards_ +
         gamma_ * expectNext(discountedSum(gamma_, chain(policy), underPolicy(policy, rewards_)));
}

// Policy iteration, for as long as it gains more than rounding could.
ExactMdp::Table ExactMdp::optimum() const {
  Table q = valueOf(greedyPolicy(rewards_));
  while (true) {
    Table improved = valueOf(greedyPolicy(q));
    if (improved.sum() <= q.sum() + roundingOf(q)) {
      return q;
    }
    q = std::move(improved);
  }
}

ExactMdp::Policy greedyPolicy(const ExactMdp::Table& q) {
  const double rounding = roundingOf(q);
  ExactMdp::Policy policy(q.rows());
  for (Index state = 0; state < q.rows(); ++state) {
    while (q(state, policy[state]) < q.row(state).maxCoeff() - rounding) {
      ++policy[state];
    }
  }
  return policy;
}

VectorXd underPolicy(const ExactMdp::Policy& policy, const ExactMdp::Table& f) {
  VectorXd v(f.rows());
  for (Index state = 0; state < f.rows(); ++state) {
    v[state] = f(state, policy[state]);
  }
  return v;
}

//   d     = max over l = 0 .. k - 2 of |(P^pi - P^delta) (T^delta)^l T^pi Q^pi_k|
//   bound = rho (sum over i that are not multiples of k of gamma^i (P^pi)^(i-1)) d
// The theorem's factor cancels the one that makes eta a distribution. With C the policy's chain and
// g = d(s, pi(s)), (P^pi)^(i-1) d is P C^(i-2) g for i >= 2, so both series are geometric.
double persistenceBound(const ExactMdp& mdp, const ExactMdp::Policy& policy, int k,
                        const ExactMdp::Table& persistentValue) {
  if (k == 1) {
    return 0;
  }
  ExactMdp::Table f = mdp.backUp(policy, persistentValue);
  ExactMdp::Table d = ExactMdp::Table::Zero(f.rows(), f.cols());
  for (int l = 0; l <= k - 2; ++l) {
    d = d.cwiseMax((mdp.expectNext(underPolicy(policy, f)) - mdp.expectHeld(f)).cwiseAbs());
    f = mdp.backUpHeld(f);
  }

  const double gamma = mdp.gamma();
  const VectorXd g = underPolicy(policy, d);
  const MatrixXd chain = mdp.chain(policy);
  const Stretch decision = Stretch{chain, g, gamma}.repeated(k);
  VectorXd atDecisions = decision.discount * discountedSum(decision.discount, decision.moves, g);
  for (int i = 2; i < k; ++i) {
    atDecisions = chain * atDecisions;
  }
  const VectorXd atAllSteps = gamma * gamma * discountedSum(gamma, chain, g);
  return (gamma * d + mdp.expectNext(atAllSteps - atDecisions)).mean();
}

}  // namespace pfqi
