#include "core/outside/process_pool.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formula/formula.hpp"
#include "core/log/examination.hpp"
#include "core/outside/described_actions.hpp"

namespace pfqi {
namespace {

/// A log's own formulas are on its columns, so they are the simulator's only if that has no
/// rewards.
StepFormulas formulasOf(const Description& description, const LogSource& reading,
                        const Spaces& spaces) {
  if (!description.hasRewards && reading.reward.empty()) {
    const std::string first = formulaName(spaces.stateNames.front());
    throw LogRefusal({fmt::format("It has no rewards of its own, so give the reward as a formula, "
                                  "such as -abs(next({}) - 1). Its state is {}.",
                                  oneLine(first), oneLine(listed(spaces.stateNames, 12))),
                      {},
                      "reward"});
  }
  const bool apply = reading.files.empty() || !description.hasRewards;
  return {apply ? reading.reward : "", apply ? reading.ends : "", spaces};
}

}  // namespace

/// Episodes in one process. Their requests wait until one of them needs its answer, and then go as
/// one message.
class ProcessPool::Team {
 public:
  Team(std::shared_ptr<ProcessPool> pool, std::size_t size, const RunControl& control)
      : pool_(std::move(pool)), control_(control), session_(pool_->borrow(control)), slots_(size) {}
  ~Team() { pool_->giveBack(std::move(session_)); }
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  void reset(std::size_t slot, std::uint32_t seed) {
    std::erase_if(holds_, [&](const Session::Hold& hold) { return hold.slot == slot; });
    slots_[slot].coming.clear();
    resets_.push_back({slot, seed});
  }

  void expect(std::size_t slot, Action action, int steps) {
    holds_.push_back({slot, pool_->actionTexts_[action], steps});
  }

  StateView state(std::size_t slot) {
    sendResets();
    return slots_[slot].state;
  }

  StepOutcome step(std::size_t slot, Action action) {
    Slot& own = slots_[slot];
    if (own.coming.empty()) {
      if (std::ranges::count(holds_, slot, &Session::Hold::slot) == 0) {
        expect(slot, action, 1);
      }
      sendHolds();
    }
    Session::Step& step = own.coming.back();
    const StepOutcome outcome =
        pool_->formulas_.outcomeOf(own.state, action, step.state, step.outcome);
    own.state = std::move(step.state);
    own.coming.pop_back();
    return outcome;
  }

  Scene scene(std::size_t slot) {
    sendResets();
    Scene scene{.view = {{0, 0}, {1, 1}}};
    if (std::string png = pool_->description_.hasFrames ? session_->render(slot, control_) : "";
        !png.empty()) {
      scene.add(Picture{std::move(png)});
    }
    return scene;
  }

 private:
  struct Slot {
    std::vector<double> state;
    std::vector<Session::Step> coming;  ///< The next is the last.
  };

  void sendResets() {
    if (resets_.empty()) {
      return;
    }
    std::vector<std::vector<double>> states = session_->reset(resets_, control_);
    for (std::size_t position = 0; position < states.size(); ++position) {
      slots_[resets_[position].slot].state = std::move(states[position]);
    }
    resets_.clear();
  }

  void sendHolds() {
    sendResets();
    std::vector<std::vector<Session::Step>> all =
        session_->step(holds_, pool_->secondsPerStep_, control_);
    for (std::size_t position = 0; position < all.size(); ++position) {
      std::ranges::reverse(slots_[holds_[position].slot].coming = std::move(all[position]));
    }
    holds_.clear();
  }

  std::shared_ptr<ProcessPool> pool_;
  const RunControl& control_;
  std::unique_ptr<Session> session_;
  std::vector<Slot> slots_;
  std::vector<Session::Reset> resets_;
  std::vector<Session::Hold> holds_;
};

/// Its scene is the simulator's own frame, or else empty. That is of the last step that was
/// expected, which may still be to come here.
class ProcessPool::Member final : public Simulator {
 public:
  Member(std::shared_ptr<Team> team, std::size_t slot) : team_(std::move(team)), slot_(slot) {}

  // 31 bits suit the generator of any language.
  void reset(RandomStream random) override {
    team_->reset(slot_, static_cast<std::uint32_t>(random.bits() >> 33));
  }
  void expect(Action action, int steps) override { team_->expect(slot_, action, steps); }
  StepOutcome step(Action action) override { return team_->step(slot_, action); }
  [[nodiscard]] StateView state() const override { return team_->state(slot_); }
  [[nodiscard]] Scene scene() const override { return team_->scene(slot_); }

 private:
  std::shared_ptr<Team> team_;
  std::size_t slot_;
};

std::shared_ptr<ProcessPool> ProcessPool::start(const SimulatorSource& source,
                                                const LogSource& reading,
                                                const RunControl& control) {
  auto session = std::make_unique<Session>(source);
  std::shared_ptr<ProcessPool> pool(new ProcessPool(source, session->describe(control), reading));
  pool->giveBack(std::move(session));
  return pool;
}

ProcessPool::ProcessPool(SimulatorSource source, Description description, const LogSource& reading)
    : source_(std::move(source)),
      description_(std::move(description)),
      spaces_{description_.stateNames, actionsOf(description_, reading), description_.stepSeconds},
      formulas_(formulasOf(description_, reading, spaces_)) {
  const ActionSet& actions = spaces_.actions;
  for (Action action = 0; action < actions.size(); ++action) {
    actionTexts_.push_back(actions.numeric()
                               ? fmt::format("[{}]", fmt::join(actions.controls(action), ","))
                               : fmt::to_string(action));
  }
}

Environment ProcessPool::environment(std::size_t largestTeam) {
  const auto make = [pool = shared_from_this()](std::size_t count, const RunControl& control) {
    const auto team = std::make_shared<Team>(pool, count, control);
    std::vector<std::unique_ptr<Simulator>> members;
    while (members.size() < count) {
      members.push_back(std::make_unique<Member>(team, members.size()));
    }
    return members;
  };
  const auto makeOne = [make] {
    static const RunControl unstoppable;
    return std::move(make(1, unstoppable).front());
  };
  return {.makeSimulator = makeOne, .teams = {make, largestTeam}};
}

std::unique_ptr<Session> ProcessPool::borrow(const RunControl& control) {
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    std::unique_ptr<Session> session = std::move(idle_.back());
    idle_.pop_back();
    return session;
  }
  auto session = std::make_unique<Session>(source_);
  if (session->describe(control) != description_) {
    throw InputError(
        fmt::format("The simulator {} no longer describes itself as it did. Start it again.",
                    excerpt(source_.title())));
  }
  return session;
}

void ProcessPool::giveBack(std::unique_ptr<Session> session) {
  if (session->isSound()) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(session));
  }
}

}  // namespace pfqi
