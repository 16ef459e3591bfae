#include "envs/grid_world/grid_world.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "envs/finite/finite_simulator.hpp"

namespace pfqi {
namespace {

// Each door is in the middle of a wall, so a long move slides past it.
constexpr std::array<std::string_view, 17> floorPlan{
    "......#......#....", "......#......#....", "......#......#..G.", ".............#....",
    "......#......#....", "......#...........", "......#......#....", "......#......#....",
    "###.######.#######", "......#......#....", "......#......#....", "......#...........",
    "......#......#....", ".............#....", "......#......#....", "......#......#....",
    "......#......#....",
};
constexpr int width = floorPlan.front().size();
constexpr int height = floorPlan.size();
constexpr double slip = 0.1;  ///< The chance of moving to one side or the other instead.

/// By action, each a quarter turn from the last.
constexpr std::array<Point, 4> directions{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

char tileAt(Point cell) {
  const bool inside = cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
  return inside ? floorPlan[height - 1 - static_cast<int>(cell.y)][static_cast<int>(cell.x)] : '#';
}

std::vector<Point> cellsOf(std::string_view tiles) {
  std::vector<Point> found;
  for (int index = 0; index < width * height; ++index) {
    const int row = index / width;
    const Point cell{static_cast<double>(index % width), static_cast<double>(row)};
    if (tiles.find(tileAt(cell)) != std::string_view::npos) {
      found.push_back(cell);
    }
  }
  return found;
}

/// By state.
const std::vector<Point>& cells() {
  static const std::vector<Point> open = cellsOf(".G");
  return open;
}

FiniteMdp::Outcome moveFrom(Point cell, int direction, double probability) {
  const Point wanted = cell + directions[direction % directions.size()];
  const Point reached = tileAt(wanted) == '#' || tileAt(cell) == 'G' ? cell : wanted;
  return {.probability = probability,
          .next = static_cast<int>(std::ranges::find(cells(), reached) - cells().begin()),
          .reward = tileAt(cell) == 'G' ? 0.0 : -1.0,
          .terminal = tileAt(reached) == 'G'};
}

Scene draw(const Move& move) {
  constexpr Point half{0.5, 0.5};
  const Box floor{{-0.5, -0.5}, {width - 0.5, height - 0.5}};
  Scene scene{.view = {floor.low - 1.6 * half, floor.high + 1.6 * half}};
  scene.add(Block{{floor.low - half, floor.high + half}, {Ink::Structure}, 0.4});
  scene.add(Block{floor, {Ink::Scenery}});
  for (int line = 1; line < std::max(width, height); ++line) {
    const double x = std::min(line, width) - 0.5;
    const double y = std::min(line, height) - 0.5;
    scene.add(Line{{{x, floor.low.y}, {x, floor.high.y}}, {Ink::Guide, 0.2}});
    scene.add(Line{{{floor.low.x, y}, {floor.high.x, y}}, {Ink::Guide, 0.2}});
  }
  for (const Point wall : cellsOf("#")) {
    scene.add(Block{{wall - 1.06 * half, wall + 1.06 * half}, {Ink::Structure}});
  }
  for (const Point goal : cellsOf("G")) {
    scene.add(Disc{goal, 0.9, {Ink::Goal, 0.25}});
    scene.add(Block{{goal - half, goal + half}, {Ink::Goal}, 0.15});
  }

  const Point from = cells()[move.from];
  const Point now = from + move.fraction * (cells()[move.to] - from);
  Line trail{{}, {Ink::Body, 0.6}, 2};
  for (const int state : move.trail.last(std::min<std::size_t>(move.trail.size(), 80))) {
    trail.points.push_back(cells()[state]);
  }
  trail.points.push_back(now);
  scene.add(std::move(trail));
  if (move.action) {
    scene.add(Line{{now, now + 1.6 * directions[*move.action]}, {Ink::Force}, 1.8, Stroke::Arrow});
  }
  scene.add(Disc{now, 0.55, {Ink::Body}});
  return scene;
}

FiniteTask tables() {
  FiniteTask task{.draw = draw};
  for (const Point cell : cells()) {
    task.observations.push_back({cell.x, cell.y});
    task.mdp.starts.push_back(tileAt(cell) == 'G' ? 0
                                                  : 1 / static_cast<double>(cells().size() - 1));
    auto& byAction = task.mdp.outcomes.emplace_back();
    for (Action action = 0; action < std::ssize(directions); ++action) {
      byAction.push_back({moveFrom(cell, action, 1 - slip), moveFrom(cell, action + 1, slip / 2),
                          moveFrom(cell, action + 3, slip / 2)});
    }
  }
  return task;
}

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 384;
  experiment.timing.gamma = 0.98;
  experiment.collection.episodes = 600;
  experiment.learning.iterations = 256;
  experiment.evaluation.episodes = 100;
  experiment.evaluation.finalEpisodes = experiment.evaluation.judgeEpisodes = 1000;
  experiment.evaluation.pairEpisodes = 100;
}

}  // namespace

Task gridWorldTask() {
  return finiteTask(
      {.name = "grid-world",
       .title = "Grid world",
       .summary = "Find the goal through narrow doors, on a floor where one move in ten slips.",
       .stateNames = {"x", "y"},
       .actions = ActionSet::named({"up", "right", "down", "left"}),
       .watchedStepsPerSecond = 10,
       .adjustPreset = adjustPreset,
       .push =
           [](std::span<double> state, Point shove) {
             state[0] += 6 * shove.x;
             state[1] += 6 * shove.y;
           },
       .isPossible =
           [](StateView state) {
             return tileAt({std::round(state[0]), std::round(state[1])}) != '#';
           }},
      tables());
}

}  // namespace pfqi
