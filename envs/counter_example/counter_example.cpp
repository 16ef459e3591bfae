#include "envs/counter_example/counter_example.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "envs/drawing.hpp"
#include "envs/finite/finite_simulator.hpp"

namespace pfqi {
namespace {

constexpr int start = 0;
constexpr int middle = 1;
constexpr int good = 2;
constexpr int bad = 3;

struct Node {
  const char* name;
  Point centre;
  Ink ink;
  std::array<FiniteMdp::Outcome, 2> outcomes;  ///< By action.
  std::array<const char*, 2> labels;
};

constexpr std::array<Node, 4> nodes{{
    {"start", {0, 1}, Ink::Guide, {{{1, middle, 0}, {1, bad, 0}}}, {"a1", "a2"}},
    {"middle", {1, 1}, Ink::Guide, {{{1, bad, -1}, {1, good, 1}}}, {"a1", "a2"}},
    {"good", {1, 0}, Ink::Goal, {{{1, good, 1}, {1, good, 1}}}, {"+1", "+1"}},
    {"bad", {0, 0}, Ink::Limit, {{{1, bad, -1}, {1, bad, -1}}}, {"−1", "−1"}},
}};
constexpr double radius = 0.24;

void addEdge(Scene& scene, const Node& node, Action action, bool taken) {
  using std::numbers::pi;
  const Paint paint{taken ? Ink::Force : Ink::Guide};
  const Point way = nodes[node.outcomes[action].next].centre - node.centre;
  if (way == Point{}) {
    const Point below = node.centre - Point{0, radius + 0.05};
    scene.add(Line{arc(below, 0.13, 0.9 * pi, 2.12 * pi), paint, taken ? 2 : 1.3, Stroke::Arrow});
    scene.add(Label{below + Point{0.5 - node.centre.x > 0 ? 0.28 : -0.28, -0.05},
                    node.labels[action], paint});
    return;
  }
  const Point unit = (1 / std::hypot(way.x, way.y)) * way;
  const Point gap = (radius + 0.03) * unit;
  scene.add(
      Line{{node.centre + gap, node.centre + way - gap}, paint, taken ? 2 : 1.3, Stroke::Arrow});
  scene.add(
      Label{node.centre + 0.5 * way + 0.12 * Point{-unit.y, unit.x}, node.labels[action], paint});
}

Scene draw(const Move& move) {
  Scene scene{.view = {{-0.33, -0.5}, {1.33, 1.36}}};
  for (int state = 0; const Node& node : nodes) {
    scene.add(Disc{node.centre, radius, {node.ink, 0.25}});
    scene.add(Label{node.centre + Point{0, 0.07}, node.name, {Ink::Force}});
    const bool loops = node.outcomes[0].next == state;
    for (Action action = 0; action < (loops ? 1 : 2); ++action) {
      addEdge(scene, node, action,
              move.from == state && (move.action == action || (loops && move.action)));
    }
    ++state;
  }
  const Point from = nodes[move.from].centre;
  scene.add(Disc{
      from + move.fraction * (nodes[move.to].centre - from) - Point{0, 0.1}, 0.08, {Ink::Body}});
  return scene;
}

FiniteTask tables() {
  FiniteTask task{.draw = draw};
  for (int state = 0; const Node& node : nodes) {
    task.mdp.starts.push_back(state == start ? 1 : 0);
    task.mdp.outcomes.push_back({{node.outcomes[0]}, {node.outcomes[1]}});
    task.observations.push_back({static_cast<double>(state++)});
  }
  return task;
}

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 96;
  experiment.timing.gamma = 0.9;
  experiment.learning.iterations = 96;
}

void push(std::span<double> state, Point shove) {
  state[0] = shove.y > 0 ? (shove.x > 0 ? middle : start) : (shove.x > 0 ? good : bad);
}

}  // namespace

Task counterExampleTask() {
  return finiteTask(
      {.name = "counter-example",
       .title = "Counter-example",
       .summary = "Take one action and then the other, which no persistence above 1 can do.",
       .stateNames = {"state"},
       .actions = ActionSet::named({"a1", "a2"}),
       .watchedStepsPerSecond = 2,
       .adjustPreset = adjustPreset,
       .push = push},
      tables());
}

}  // namespace pfqi
