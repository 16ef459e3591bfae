#include "core/log/replay.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace pfqi {
namespace {

using Episode = std::span<const Transition>;

struct Episodes {
  std::shared_ptr<const Log> log;
  std::vector<Episode> all;
};

// The picture is a square that stretches to its widget: the first values of the state above the two
// sequences of actions.
constexpr std::size_t stepsInView = 100;
constexpr std::size_t valuesInView = 3;
constexpr double left = 0.04;
constexpr double right = 0.96;

std::string shortened(std::string_view text) {
  const std::string quoted = excerpt(text, 14);
  return quoted.substr(1, quoted.size() - 2);
}

class Replay final : public Simulator {
 public:
  explicit Replay(std::shared_ptr<const Episodes> episodes)
      : episodes_(std::move(episodes)), batch_(episodes_->log->batch) {}

  void reset(RandomStream random) override {
    number_ = random.key().index % episodes_->all.size();
    episode_ = episodes_->all[number_];
    chosen_.clear();
    agreed_ = 0;
  }

  StepOutcome step(Action action) override {
    const Transition& logged = episode_[chosen_.size()];
    chosen_.push_back(action);
    agreed_ += action == logged.action ? 1 : 0;
    return {logged.reward, chosen_.size() == episode_.size()};
  }

  [[nodiscard]] std::span<const double> state() const override { return stateAt(chosen_.size()); }
  [[nodiscard]] std::string_view ending() const override {
    return episode_.back().terminal ? "Terminal state" : "The log stops here";
  }

  [[nodiscard]] Scene scene() const override {
    Scene scene{.view = {{0, 0}, {1, 1}}, .stretches = true};
    const std::size_t values = std::min(batch_.stateSize, valuesInView);
    const double height = 0.52 / static_cast<double>(values);
    for (std::size_t value = 0; value < values; ++value) {
      const double top = 0.9 - static_cast<double>(value) * height;
      addValue(scene, value, {{left, top - height + 0.01}, {right, top - 0.06}});
    }
    addActions(scene, "Logged", {{left, 0.235}, {right, 0.315}}, Ink::Structure,
               [&](std::size_t step) { return episode_[step].action; });
    addActions(scene, "Policy", {{left, 0.085}, {right, 0.165}}, Ink::Body,
               [&](std::size_t step) { return chosen_[step]; });
    scene.add(Label{{0.5, 0.95},
                    fmt::format("Episode {} of {}", number_ + 1, episodes_->all.size()),
                    {Ink::Guide}});
    if (!chosen_.empty()) {
      scene.add(Label{{0.5, 0.045},
                      fmt::format("The same in {}% of steps", 100 * agreed_ / chosen_.size()),
                      {Ink::Guide}});
    }
    return scene;
  }

 private:
  [[nodiscard]] std::span<const double> stateAt(std::size_t step) const {
    return batch_.state(step < episode_.size() ? episode_[step].state : episode_.back().next);
  }
  [[nodiscard]] std::size_t stepsShown() const { return std::min(episode_.size(), stepsInView); }
  [[nodiscard]] std::size_t firstShown() const {
    return std::max(chosen_.size(), stepsShown()) - stepsShown();
  }
  [[nodiscard]] double xOf(std::size_t step) const {
    return std::lerp(left, right,
                     static_cast<double>(step - firstShown()) / static_cast<double>(stepsShown()));
  }

  /// The whole stretch in view, with the part that has been played in full strength.
  void addValue(Scene& scene, std::size_t value, Box area) const {
    std::vector<Point> points;
    for (std::size_t step = firstShown(); step <= firstShown() + stepsShown(); ++step) {
      points.push_back({xOf(step), stateAt(step)[value] / 2});  // Halved, or a range may overflow.
    }
    const auto [low, high] = std::ranges::minmax(points, {}, &Point::y);
    for (Point& point : points) {
      point.y = std::lerp(area.low.y, area.high.y,
                          high.y > low.y ? (point.y - low.y) / (high.y - low.y) : 0.5);
    }
    scene.add(Line{points, {Ink::Guide, 0.45}});
    points.resize(chosen_.size() - firstShown() + 1);
    scene.add(Line{std::move(points), {Ink::Force}, 1.4});
    scene.add(Label{
        {0.5, area.high.y + 0.03},
        fmt::format("{} {:.4g}", shortened(episodes_->log->stateNames[value]), state()[value]),
        {Ink::Guide}});
  }

  /// Each action has its own height, the first at the top.
  template <class ActionAt>
  void addActions(Scene& scene, std::string_view whose, Box area, Ink ink,
                  ActionAt actionAt) const {
    scene.add(Block{area, {Ink::Scenery, 0.5}});
    const double pitch = (area.high.y - area.low.y) / batch_.actions.size();
    for (std::size_t step = firstShown(); step < chosen_.size(); ++step) {
      const double top = area.high.y - pitch * actionAt(step);
      scene.add(
          Block{{{xOf(step), top - std::max(pitch, 0.008)}, {xOf(step + 1), top}}, {ink, 0.99}});
    }
    const std::string action =
        chosen_.empty() ? "" : ": " + shortened(batch_.actions.label(actionAt(chosen_.size() - 1)));
    scene.add(Label{{0.5, area.high.y + 0.03}, std::string(whose) + action, {Ink::Guide}});
  }

  std::shared_ptr<const Episodes> episodes_;
  const Batch& batch_;
  std::size_t number_ = 0;
  Episode episode_;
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
