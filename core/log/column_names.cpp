#include "core/log/column_names.hpp"

#include <algorithm>
#include <initializer_list>

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace pfqi {
namespace {

using Names = std::initializer_list<std::string_view>;

bool isAny(std::string_view name, Names names) {
  return std::ranges::count(names, name) > 0;
}

/// What follows the first word, if that is one of these.
std::optional<std::string> after(std::string_view name, Names stems) {
  const std::size_t end = std::min(name.find(' '), name.size());
  return isAny(name.substr(0, end), stems) ? std::optional<std::string>(trimmed(name.substr(end)))
                                           : std::nullopt;
}

std::optional<std::string> afterStateStem(std::string_view name) {
  return after(name, {"s", "state", "states", "obs", "observation", "observations"});
}

/// The name of the same thing one step earlier.
std::optional<std::string> withoutNext(const std::string& name) {
  for (const std::string_view suffix : {" next", " prime", "'"}) {
    if (name.ends_with(suffix)) {
      return name.substr(0, name.size() - suffix.size());
    }
  }
  if (const auto rest = after(name, {"sp", "s'"})) {
    return "s " + *rest;
  }
  if (name.starts_with("next") || name.starts_with("new obs") || name.starts_with("new state")) {
    return std::string(trimmed(name.substr(4)));
  }
  return std::nullopt;
}

std::optional<NameMeaning> meaningOfWord(std::string_view name) {
  struct Entry {
    Names names;
    NameMeaning meaning;
  };
  for (const Entry& entry : std::initializer_list<Entry>{
           {{"action", "actions"}, {Role::TakenAction}},
           {{"reward", "rewards"}, {Role::Reward}},
           {{"r", "rew"}, {Role::Reward, 1}},
           {{"cost", "costs"}, {Role::Cost}},
           {{"terminated", "terminal", "terminals", "termination", "terminations", "is terminal"},
            {Role::Terminated}},
           {{"done", "dones"}, {Role::Terminated, 1}},
           {{"truncated", "truncation", "truncations", "timeout", "timeouts", "time out"},
            {Role::Truncated}},
           {{"episode", "episodes", "episode id", "episodeid", "episode index", "episode number"},
            {Role::Episode}},
           {{"ep", "eps id", "trajectory", "trajectory id", "traj", "traj id"}, {Role::Episode, 1}},
           {{"run", "run id", "trial", "rollout"}, {Role::Episode, 2}},
           {{"step", "steps", "step id", "step index", "timestep", "time step"}, {Role::Step}},
           {{"iteration", "frame", "tick"}, {Role::Step, 1}},
           {{"t"}, {Role::Step, 2, true}},
           {{"time", "timestamp", "time stamp", "datetime", "date time"}, {Role::Time}},
           {{"", "index", "id", "row", "date"}, {Role::Ignore}},
           {{"i", "n", "k", "no", "sample", "count", "counter"}, {Role::Ignore, 0, true}},
       }) {
    if (isAny(name, entry.names)) {
      return entry.meaning;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string plainName(std::string_view name) {
  const auto within = [](char letter, char first, char last) {
    return letter >= first && letter <= last;
  };
  std::string spaced;
  for (const char letter : name) {
    const char before = spaced.empty() ? ' ' : spaced.back();
    const bool newWord = (within(letter, '0', '9') && !within(before, '0', '9')) ||
                         (within(letter, 'A', 'Z') && within(before, 'a', 'z'));
    spaced += newWord ? std::string{' ', letter} : std::string{letter};
  }
  return fmt::to_string(fmt::join(words(lowerCase(spaced), " \t\r\n_-.:/#()[]<>"), " "));
}

std::optional<NameMeaning> meaningOf(std::string_view name) {
  const std::string plain = plainName(name);
  if (auto meaning = meaningOfWord(plain)) {
    return meaning;
  }
  if (const auto earlier = withoutNext(plain)) {
    const bool isState = !after(*earlier, {"action", "actions", "act", "reward", "done"});
    return NameMeaning{isState ? Role::Next : Role::Ignore, 0, false,
                       afterStateStem(*earlier).value_or(*earlier)};
  }
  if (const auto key = afterStateStem(plain)) {
    return NameMeaning{Role::State, 0, false, *key};
  }
  if (const auto rest = after(plain, {"action", "actions", "act", "a"})) {
    const bool indexed = rest->empty() || plainNumber<int>(*rest);
    return NameMeaning{Role::TakenAction, (plain.starts_with("act") ? 1 : 3) + (indexed ? 0 : 1)};
  }
  if (after(plain, {"reward"})) {
    return NameMeaning{Role::Reward, 2};
  }
  if (after(plain, {"unnamed"})) {
    return NameMeaning{Role::Ignore};
  }
  // Other clocks may count down, or time the computer and not the plant.
  if (const auto unit = after(plain, {"time", "timestamp", "elapsed", "unix", "seconds"})) {
    const bool isClock =
        unit->empty() || isAny(*unit, {"s", "sec", "secs", "seconds", "ms", "us", "ns", "min",
                                       "minutes", "h", "hours", "days", "utc", "time", "time s"});
    return NameMeaning{isClock ? Role::Time : Role::Ignore, isClock ? 1 : 0, true};
  }
  if (after(plain, {"epoch"}) || plain.ends_with(" time") || plain.ends_with(" step")) {
    return NameMeaning{Role::Ignore, 0, true};
  }
  return std::nullopt;
}

}  // namespace pfqi
