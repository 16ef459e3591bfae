#pragma once

#include <functional>
#include <vector>

#include "core/simulator/scene.hpp"

// Parts that several scenes share. Those that fill the background need the scene's view to be set.

namespace pfqi {

using Profile = std::function<double(double x)>;

std::vector<Point> arc(Point centre, double radius, double fromAngle, double toAngle);
/// A slice of a disc.
Polygon sector(Point centre, double radius, double fromAngle, double toAngle, Paint paint);

/// Two ranges of hills, up to `height` above `base`, that pass more slowly than the ground.
void addHills(Scene& scene, double base, double height);
/// Ground below a line that runs from left to right.
void addGround(Scene& scene, std::vector<Point> surface);
/// Ground of any shape, to well beyond the view.
void addTerrain(Scene& scene, const Profile& height);
void addFloor(Scene& scene, double level);
/// A trestle from the floor up to a pivot.
void addStand(Scene& scene, Point pivot, double floor);
void addJoint(Scene& scene, Point centre, double radius);
void addWheel(Scene& scene, Point centre, double radius, double distanceRolled);
/// An arrow round a joint, centred on `angle`: anticlockwise if positive, and none for zero.
void addTorque(Scene& scene, Point joint, double radius, double angle, double torque,
               double turns = 0.55);

}  // namespace pfqi
