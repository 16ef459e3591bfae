#include "envs/lunar_lander/lander_world.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>

namespace pfqi {
namespace {

constexpr float p = LanderWorld::pixel;

b2Body* makePart(b2World& world, b2Vec2 position, float angle, const b2PolygonShape& shape,
                 float density, float friction) {
  b2BodyDef body;
  body.type = b2_dynamicBody;
  body.position = position;
  body.angle = angle;
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = density;
  fixture.friction = friction;
  fixture.filter.groupIndex = -1;  // The parts touch only the ground.
  b2Body* part = world.CreateBody(&body);
  part->CreateFixture(&fixture);
  return part;
}

/// Box2D fills a table, without a lock, when it first makes a contact.
void makeFirstContact() {
  const auto world = std::make_unique<b2World>(b2Vec2_zero);
  b2PolygonShape box;
  box.SetAsBox(1, 1);
  makePart(*world, b2Vec2_zero, 0, box, 1, 0);
  const b2BodyDef ground;
  world->CreateBody(&ground)->CreateFixture(&box, 0);
  world->Step(1, 1, 1);
}

b2Vec2 vector(double x, double y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

LanderPose::Part placeOf(const b2Body& body) {
  return {{body.GetPosition().x, body.GetPosition().y}, body.GetAngle()};
}

}  // namespace

LanderWorld::LanderWorld(RandomStream& random) {
  static std::once_flag prepared;
  std::call_once(prepared, makeFirstContact);

  world_.SetContactListener(this);
  makeGround(random);
  makeHull();
  makeLeg(0);
  makeLeg(1);
  const double push = random.uniform(-1000, 1000);
  hull_->ApplyForceToCenter(vector(push, random.uniform(-1000, 1000)), true);
}

void LanderWorld::fire(Engine engine, RandomStream& random, double share) {
  const double a = random.uniform(-p, p);  // The jet scatters.
  const double b = random.uniform(-p, p);
  const double s = std::sin(hull_->GetAngle());
  const double c = std::cos(hull_->GetAngle());
  if (engine == Engine::Main) {
    const double m = 4 * p + 2 * a;
    const b2Vec2 offset = vector(s * m - c * b, -c * m - s * b);
    hull_->ApplyLinearImpulse(static_cast<float>(-13 * share) * offset,
                              hull_->GetPosition() + offset, true);
  } else if (engine != Engine::None) {
    const double q = 3 * b + (engine == Engine::Left ? -12 : 12) * p;
    const b2Vec2 offset = vector(s * a - c * q, -c * a - s * q);
    hull_->ApplyLinearImpulse(static_cast<float>(-0.6 * share) * offset,
                              hull_->GetPosition() + offset + vector(-17 * p * s, 14 * p * c),
                              true);
  }
}

// Box2D 2.4 solves a hinge's limits differently from the 2.3 that defined the task, and hard
// landings would bounce. Limits that act only once reached, and more iterations near the ground,
// bring the statistics back.
void LanderWorld::advance(double seconds) {
  for (b2RevoluteJoint* hinge : hinges_) {
    const float angle = hinge->GetJointAngle();
    hinge->EnableLimit(angle <= hinge->GetLowerLimit() || angle >= hinge->GetUpperLimit());
  }
  const bool nearGround = std::ranges::any_of(
      legs_, [](const b2Body* leg) { return leg->GetContactList() != nullptr; });
  world_.Step(static_cast<float>(seconds), nearGround ? 500 : 180, 60);
}

void LanderWorld::place(LanderPose::Part hull, Point velocity, double spin) {
  const b2Transform before = hull_->GetTransform();
  const float turn = static_cast<float>(hull.angle) - hull_->GetAngle();
  const b2Transform after(vector(hull.origin.x, hull.origin.y),
                          b2Rot(static_cast<float>(hull.angle)));
  for (b2Body* part : {hull_, legs_[0], legs_[1]}) {
    part->SetTransform(b2Mul(after, b2MulT(before, part->GetPosition())), part->GetAngle() + turn);
    part->SetLinearVelocity(vector(velocity.x, velocity.y));
    part->SetAngularVelocity(static_cast<float>(spin));
  }
}

LanderPose LanderWorld::pose() const {
  return {placeOf(*hull_), {placeOf(*legs_[0]), placeOf(*legs_[1])}};
}

void LanderWorld::makeGround(RandomStream& random) {
  std::array<double, 12> heights{};
  std::ranges::generate(heights, [&] { return random.uniform(0, height / 2); });
  std::fill(&heights[3], &heights[8], padLevel);
  for (std::size_t i = 0; i + 1 < heights.size(); ++i) {
    const double before = heights[(i + heights.size() - 1) % heights.size()];
    ground_.push_back({2 * static_cast<double>(i), 0.33 * (before + heights[i] + heights[i + 1])});
  }

  const b2BodyDef definition;
  b2Body* moon = world_.CreateBody(&definition);
  const auto addEdge = [&](Point from, Point to, float friction) {
    b2EdgeShape edge;
    edge.SetTwoSided(vector(from.x, from.y), vector(to.x, to.y));
    moon->CreateFixture(&edge, 0)->SetFriction(friction);
  };
  addEdge({0, 0}, {width, 0}, 0.2F);
  for (std::size_t i = 0; i + 1 < ground_.size(); ++i) {
    addEdge(ground_[i], ground_[i + 1], 0.1F);
  }
}

void LanderWorld::makeHull() {
  const std::array<b2Vec2, 6> corners{{{-14 * p, 17 * p},
                                       {-17 * p, 0},
                                       {-17 * p, -10 * p},
                                       {17 * p, -10 * p},
                                       {17 * p, 0},
                                       {14 * p, 17 * p}}};
  b2PolygonShape shape;
  shape.Set(corners.data(), corners.size());
  hull_ = makePart(world_, {width / 2, height}, 0, shape, 5, 0.1F);
}

void LanderWorld::makeLeg(int side) {
  const float sign = side == 0 ? -1 : 1;
  b2PolygonShape shape;
  shape.SetAsBox(2 * p, 8 * p);
  legs_[side] = makePart(world_, {width / 2 - 20 * p * sign, height}, 0.05F * sign, shape, 1, 0.2F);

  b2RevoluteJointDef hinge;
  hinge.bodyA = hull_;
  hinge.bodyB = legs_[side];
  hinge.localAnchorB = {20 * p * sign, legDrop};  // Apart from the hull's origin at first.
  hinge.referenceAngle = 0.05F * sign;
  hinge.enableMotor = true;
  hinge.motorSpeed = 0.3F * sign;
  hinge.maxMotorTorque = 40;
  hinge.lowerAngle = side == 0 ? 0.4F : -0.9F;
  hinge.upperAngle = side == 0 ? 0.9F : -0.4F;
  hinges_[side] = static_cast<b2RevoluteJoint*>(world_.CreateJoint(&hinge));
}

void LanderWorld::BeginContact(b2Contact* contact) {
  noteContact(*contact, true);
}

void LanderWorld::EndContact(b2Contact* contact) {
  noteContact(*contact, false);
}

// As in the original, any ending clears a leg's flag, even while it touches another edge.
void LanderWorld::noteContact(b2Contact& contact, bool touching) {
  for (const b2Body* body : {contact.GetFixtureA()->GetBody(), contact.GetFixtureB()->GetBody()}) {
    crashed_ = crashed_ || (touching && body == hull_);
    for (std::size_t side = 0; side < legs_.size(); ++side) {
      if (body == legs_[side]) {
        touching_[side] = touching;
      }
    }
  }
}

}  // namespace pfqi
