#pragma once

#include <array>
#include <vector>

#include <box2d/box2d.h>

#include "core/base/random.hpp"
#include "core/simulator/scene.hpp"

namespace pfqi {

enum class Engine { None, Left, Main, Right };

/// Where the parts are, for drawing.
struct LanderPose {
  struct Part {
    Point origin;
    double angle = 0;
  };
  Part hull;
  std::array<Part, 2> legs;
};

/// One episode's ground and lander, in Box2D. Lengths are in metres.
class LanderWorld final : private b2ContactListener {
 public:
  static constexpr float pixel = 1.0F / 30;  ///< The unit in which the original was laid out.
  static constexpr float width = 20;
  static constexpr float height = 400 * pixel;
  static constexpr float padLevel = 100 * pixel;
  static constexpr float legDrop = 18 * pixel;

  /// Draws the ground, and the push that the first step gives the lander.
  explicit LanderWorld(RandomStream& random);
  LanderWorld(const LanderWorld&) = delete;
  LanderWorld& operator=(const LanderWorld&) = delete;

  /// `share` is the part of one of the task's own steps that this one lasts.
  void fire(Engine engine, RandomStream& random, double share);
  void advance(double seconds);
  /// Moves the hull, with the legs as they stand on it.
  void place(LanderPose::Part hull, Point velocity, double spin);

  [[nodiscard]] const b2Body& hull() const { return *hull_; }
  [[nodiscard]] const b2Body& leg(int side) const { return *legs_[side]; }
  [[nodiscard]] bool legTouches(int side) const { return touching_[side]; }
  [[nodiscard]] bool crashed() const { return crashed_; }
  [[nodiscard]] const std::vector<Point>& ground() const { return ground_; }
  [[nodiscard]] LanderPose pose() const;

 private:
  void makeGround(RandomStream& random);
  void makeHull();
  void makeLeg(int side);
  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void noteContact(b2Contact& contact, bool touching);

  b2World world_{{0, -10}};
  std::vector<Point> ground_;
  b2Body* hull_ = nullptr;
  std::array<b2Body*, 2> legs_{};
  std::array<b2RevoluteJoint*, 2> hinges_{};
  std::array<bool, 2> touching_{};
  bool crashed_ = false;
};

/// The picture of a lander whose parts stand at `pose`.
Scene drawLander(const LanderWorld& world, const LanderPose& pose, Engine engine);

}  // namespace pfqi
