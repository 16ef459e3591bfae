#include "core/log/replay.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/simulator/traces.hpp"

namespace pfqi {
namespace {

using Episode = std::span<const Transition>;

struct Episodes {
  std::shared_ptr<const Log> log;
  std::vector<Episode> all;
};

class Replay final : public Simulator {
 public:
  explicit Replay(std::shared_ptr<const Episodes> episodes)
      : episodes_(std::move(episodes)), batch_(episodes_->log->batch) {}

  void reset(RandomStream random) override {
    number_ = random.key().index % episodes_->all.size();
    episode_ = episodes_->all[number_];
    chosen_.clear();
    agreed_ = 0;
    states_.clear();
    for (std::size_t step = 0; step <= stepsInView(); ++step) {
      reveal(step);
    }
  }

  StepOutcome step(Action action) override {
    const Transition& logged = episode_[chosen_.size()];
    chosen_.push_back(action);
    agreed_ += action == logged.action ? 1 : 0;
    if (chosen_.size() > stepsInView()) {
      reveal(chosen_.size());
    }
    return {logged.reward, chosen_.size() == episode_.size()};
  }

  [[nodiscard]] std::span<const double> state() const override { return stateAt(chosen_.size()); }
  [[nodiscard]] std::string_view ending() const override {
    return episode_.back().terminal ? "Terminal state" : "The log stops here";
  }

  [[nodiscard]] Scene scene() const override {
    Scene scene;
    const TimeAxis axis =
        drawTraces({.caption = fmt::format("Episode {} of {}", number_ + 1, episodes_->all.size()),
                    .names = episodes_->log->stateNames,
                    .states = states_,
                    .ahead = stepsInView() - std::min(chosen_.size(), stepsInView()),
                    .stepsInView = stepsInView()},
                   0.33, scene);
    addActions(scene, "Logged", axis, 0.2, Ink::Structure,
               [&](std::size_t step) { return episode_[step].action; });
    addActions(scene, "Policy", axis, 0.075, Ink::Body,
               [&](std::size_t step) { return chosen_[step]; });
    if (!chosen_.empty()) {
      scene.add(Label{{0.5, 0.04},
                      fmt::format("The same in {}% of steps", 100 * agreed_ / chosen_.size()),
                      {Ink::Guide}});
    }
    return scene;
  }

 private:
  [[nodiscard]] std::span<const double> stateAt(std::size_t step) const {
    return batch_.state(step < episode_.size() ? episode_[step].state : episode_.back().next);
  }
  [[nodiscard]] std::size_t stepsInView() const {
    return std::min(episode_.size(), Traces().stepsInView);
  }
  void reveal(std::size_t step) { std::ranges::copy(stateAt(step), std::back_inserter(states_)); }

  /// Each action has its own height, the first at the top.
  template <class ActionAt>
  void addActions(Scene& scene, std::string_view whose, const TimeAxis& axis, double bottom,
                  Ink ink, ActionAt actionAt) const {
    const Box area{{axis.left, bottom}, {axis.right, bottom + 0.06}};
    scene.add(Block{area, {Ink::Scenery, 0.4}});
    const double pitch = (area.high.y - area.low.y) / batch_.actions.size();
    for (std::size_t step = axis.first; step < chosen_.size(); ++step) {
      const double top = area.high.y - pitch * actionAt(step);
      scene.add(Block{{{axis.xOf(step), top - std::max(pitch, 0.008)}, {axis.xOf(step + 1), top}},
                      {ink, 0.99}});
    }
    const std::string action =
        chosen_.empty() ? "" : ": " + oneLine(batch_.actions.label(actionAt(chosen_.size() - 1)));
    scene.add(Label{{axis.left, area.high.y},
                    std::string(whose) + action,
                    {Ink::Force},
                    {0, 0},
                    axis.right - axis.left});
  }

  std::shared_ptr<const Episodes> episodes_;
  const Batch& batch_;
  std::size_t number_ = 0;
  Episode episode_;
  std::vector<double> states_;  // As far as the picture has shown them.
  std::vector<Action> chosen_;
  std::size_t agreed_ = 0;
};

}  // namespace

decltype(Environment::makeSimulator) replayMaker(std::shared_ptr<const Log> log) {
  std::vector<Episode> all = log->batch.episodes();
  return [episodes = std::make_shared<const Episodes>(Episodes{std::move(log), std::move(all)})] {
    return std::make_unique<Replay>(episodes);
  };
}

}  // namespace pfqi
