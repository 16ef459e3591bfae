#include "core/simulator/episodes.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"

namespace pfqi {
namespace {

/// A smaller team would spend more on its messages than it gains by leaving work to other threads.
constexpr std::size_t smallestTeam = 10;

struct Member {
  std::size_t episode;
  ActionChooser choose;
  Rollout rollout;
};

/// All decide, and then all hold their actions, so that a team needs one message for each round.
void playTogether(std::vector<Member>& team, const Episodes& episodes, const RunControl& control) {
  const auto show = [&](const Member& member) {
    if (episodes.watch) {
      episodes.watch(member.episode, member.rollout);
    }
  };
  std::vector<Member*> playing;
  for (Member& member : team) {
    show(*playing.emplace_back(&member));
  }
  while (!playing.empty()) {
    for (Member* member : playing) {
      member->rollout.prepare(member->choose);
    }
    for (Member* member : playing) {
      do {
        control.poll();
        member->rollout.step(member->choose);
        show(*member);
      } while (!member->rollout.finished() &&
               (team.size() == 1 || !member->rollout.decisionIsDue()));
    }
    std::erase_if(playing, [](const Member* member) { return member->rollout.finished(); });
  }
}

}  // namespace

std::vector<double> playEpisodes(const Environment& environment, const Episodes& episodes,
                                 const RunControl& control) {
  const TeamMaker& teams = environment.teams;
  const std::size_t share = (episodes.count + threadCount() - 1) / threadCount();
  const std::size_t size = std::min(std::max(share, smallestTeam), teams.largest);
  std::vector<double> returns(episodes.count);
  parallelFor((episodes.count + size - 1) / size, [&](std::size_t number) {
    const std::size_t first = number * size;
    std::vector<std::unique_ptr<Simulator>> simulators;
    if (teams.make) {
      simulators = teams.make(std::min(size, episodes.count - first), control);
    } else {
      simulators.push_back(environment.makeSimulator());
    }
    std::vector<Member> team;
    for (std::unique_ptr<Simulator>& simulator : simulators) {
      auto [start, choose] = episodes.script(first + team.size());
      Rollout rollout(std::move(simulator), environment, episodes.persistence, start,
                      episodes.options);
      team.push_back({first + team.size(), std::move(choose), std::move(rollout)});
    }
    playTogether(team, episodes, control);
    for (const Member& member : team) {
      returns[member.episode] = member.rollout.discountedReturn();
    }
  });
  return returns;
}

}  // namespace pfqi
