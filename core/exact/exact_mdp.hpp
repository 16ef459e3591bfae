#pragma once

#include <vector>

#include <Eigen/Core>

#include "core/exact/finite_mdp.hpp"

namespace pfqi {

/// A finite MDP as matrices, with its Bellman operators and their fixed points. The symbols are
/// those of Metelli et al. (2020), Section 3.
class ExactMdp {
 public:
  using Table = Eigen::MatrixXd;       ///< A row for each state, and a column for each action.
  using Policy = std::vector<Action>;  ///< By state.

  ExactMdp(const FiniteMdp& mdp, double gamma);

  /// M_k, in which a step holds its action for k of these, and is discounted by gamma^k.
  [[nodiscard]] ExactMdp persisted(int k) const;

  [[nodiscard]] double gamma() const { return gamma_; }
  [[nodiscard]] const Eigen::VectorXd& starts() const { return starts_; }
  /// From state to state under the policy. A row falls short of 1 by the chance of an ending.
  [[nodiscard]] Eigen::MatrixXd chain(const Policy& policy) const;

  /// At each state and action, the expectation of v(s').
  [[nodiscard]] Table expectNext(const Eigen::VectorXd& v) const;
  /// P^delta f: the expectation of f(s', a).
  [[nodiscard]] Table expectHeld(const Table& f) const;

  /// T^pi f
  [[nodiscard]] Table backUp(const Policy& policy, const Table& f) const;
  /// T* f
  [[nodiscard]] Table backUpBest(const Table& f) const;
  /// T^delta f
  [[nodiscard]] Table backUpHeld(const Table& f) const;

  /// Q^pi
  [[nodiscard]] Table valueOf(const Policy& policy) const;
  /// Q*
  [[nodiscard]] Table optimum() const;

 private:
  std::vector<Eigen::MatrixXd> moves_;  // From state to state, by action.
  Table rewards_;
  Eigen::VectorXd starts_;
  double gamma_;
};

/// The first of the best actions, taking values that differ only by rounding as equal.
ExactMdp::Policy greedyPolicy(const ExactMdp::Table& q);
/// f(s, pi(s))
Eigen::VectorXd underPolicy(const ExactMdp::Policy& policy, const ExactMdp::Table& f);

/// The right side of Theorem 4.1, for p = 1 and uniform rho: a bound on the mean of
/// |Q^pi - Q^pi_k|. `persistentValue` is Q^pi_k.
double persistenceBound(const ExactMdp& mdp, const ExactMdp::Policy& policy, int k,
                        const ExactMdp::Table& persistentValue);

}  // namespace pfqi
