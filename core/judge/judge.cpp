#include "core/judge/judge.hpp"

#include <algorithm>

#include "core/simulator/episodes.hpp"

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
  Episodes episodes{static_cast<std::size_t>(starts.count), runAt, policy.options};
  episodes.script = [&](std::size_t position) {
    const std::uint64_t episode = starts.first + position;
    return EpisodeScript{
        RandomStream({seed, starts.run, 0, starts.purpose, episode}),
        policy.begin(RandomStream({seed, starts.run, 0, Purpose::Chance, chances + episode}))};
  };
  if (watch) {
    episodes.watch = [&](std::size_t position, const Rollout& rollout) {
      if (!rollout.finished()) {
        watch(position, rollout.simulator());
      }
    };
  }
  return playEpisodes(policy.termsIn(environment), episodes, control);
}

}  // namespace pfqi
