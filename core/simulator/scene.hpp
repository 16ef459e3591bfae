#pragma once

#include <cmath>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace pfqi {

/// In the task's own units, with y upwards.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
  bool operator==(const Point&) const = default;
};

/// Angles are in radians, anticlockwise from the x axis.
inline Point polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

struct Box {
  Point low;
  Point high;
};

/// What a shape stands for. The painter chooses the colour, for a light or a dark window.
enum class Ink {
  Scenery,    ///< Far away, and of no consequence.
  Ground,     ///< Fades with depth.
  Structure,  ///< Rails, stands and wheels.
  Highlight,  ///< Small bright details: pins, hubs and windows.
  Guide,      ///< Scales, grids and their labels.
  Body,       ///< What is controlled, in the colour of the policy.
  Limb,       ///< A paler Body, to tell neighbouring parts apart.
  Force,      ///< What the controller is doing.
  Goal,
  Limit,
  Flame,
};

struct Paint {
  Ink ink = Ink::Structure;
  double opacity = 1;
};

struct Polygon {
  std::vector<Point> points;
  Paint paint;
};

struct Block {
  Box box;
  Paint paint;
  double cornerRadius = 0;
};

struct Disc {
  Point centre;
  double radius = 0;
  Paint paint;
};

/// Everything within `radius` of a segment.
struct Capsule {
  Point from;
  Point to;
  double radius = 0;
  Paint paint;
};

enum class Stroke { Solid, Dashed, Arrow };

/// Lines and labels keep their size on the screen, so they stay legible in a small picture.
struct Line {
  std::vector<Point> points;
  Paint paint;
  double pixels = 1;
  Stroke stroke = Stroke::Solid;
};

/// Left out of a thumbnail.
struct Label {
  Point place;
  std::string text;
  Paint paint;
  /// The part of the text that lies at `place`: {0, 0} is its bottom left and {1, 1} its top right.
  Point anchor{0.5, 0.5};
  double widest = 0;  ///< If not 0, a wider text is cut short.
};

/// Drawn by the user's own simulator. It is shown whole, as large as it fits.
struct Picture {
  std::string png;  ///< In base 64.
};

using Shape = std::variant<Polygon, Block, Disc, Capsule, Line, Label, Picture>;

/// A picture of one moment of a task, as plain shapes against a sky.
struct Scene {
  /// Always shown whole and undistorted; a window of another shape shows more around it. Moving it
  /// moves the camera.
  Box view;
  std::vector<Shape> shapes;  ///< Back to front.
  bool stretches = false;     ///< The view fills any window, as suits a chart of lines and blocks.

  template <class Kind>
  void add(Kind shape) {
    shapes.emplace_back(std::move(shape));
  }
};

}  // namespace pfqi
