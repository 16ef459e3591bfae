#include "core/judge/judge.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/simulator/rollout.hpp"

namespace pfqi {

Starts Judge::startsFor(Purpose purpose, int count, int run) const {
  const int all = environment.distinctEpisodes;
  if (all == 0) {
    return {purpose, run, 0, count};
  }
  const int first = purpose == Purpose::Confirmation ? all / 2 : 0;
  return {purpose, run, first, purpose == Purpose::Race ? std::max(1, all / 2) : all - first};
}

std::vector<double> Judge::play(const Policy& policy, int runAt, const Starts& starts,
                                const RunControl& control, const Watcher& watch) const {
  const std::uint64_t chances =
      starts.purpose == Purpose::Evaluation ? 0 : static_cast<std::uint64_t>(starts.purpose) << 32;
  const Environment terms = policy.termsIn(environment);
  std::vector<double> returns(starts.count);
  parallelFor(returns.size(), [&](std::size_t position) {
    const std::uint64_t episode = starts.first + position;
    const ActionChooser choose =
        policy.begin(RandomStream({seed, starts.run, 0, Purpose::Chance, chances + episode}));
    Rollout rollout(terms, runAt, RandomStream({seed, starts.run, 0, starts.purpose, episode}),
                    policy.options);
    while (!rollout.finished()) {
      control.poll();
      if (watch) {
        watch(position, rollout.simulator());
      }
      rollout.step(choose);
    }
    returns[position] = rollout.discountedReturn();
  });
  return returns;
}

}  // namespace pfqi
