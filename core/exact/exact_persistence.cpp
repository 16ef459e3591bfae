#include "core/exact/exact_persistence.hpp"

#include "core/base/parallel.hpp"
#include "core/exact/exact_mdp.hpp"

namespace pfqi {

std::vector<ExactPersistence> solveExactly(const FiniteMdp& mdp, double gamma,
                                           std::span<const int> persistences,
                                           const RunControl& control) {
  const ExactMdp base(mdp, gamma);
  const ExactMdp::Table optimum = base.optimum();
  const ExactMdp::Policy policy = greedyPolicy(optimum);
  const ExactMdp::Table value = base.valueOf(policy);

  std::vector<ExactPersistence> solved(persistences.size());
  parallelFor(solved.size(), [&](std::size_t index) {
    control.poll();
    const int k = persistences[index];
    const ExactMdp held = base.persisted(k);
    const ExactMdp::Table heldOptimum = held.optimum();
    const ExactMdp::Table heldValue = held.valueOf(policy);
    solved[index] = {.persistence = k,
                     .optimalReturn = base.starts().dot(heldOptimum.rowwise().maxCoeff()),
                     .optimalLoss = (optimum - heldOptimum).cwiseAbs().mean(),
                     .policyLoss = (value - heldValue).cwiseAbs().mean(),
                     .bound = persistenceBound(base, policy, k, heldValue)};
  });
  return solved;
}

}  // namespace pfqi
