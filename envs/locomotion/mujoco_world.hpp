#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/simulator/scene.hpp"

struct mjModel_;
struct mjData_;

// All that the tasks use of MuJoCo. Its errors, and any state that it finds unsound, are thrown as
// SimulationError.

namespace pfqi {

struct MujocoDeleter {
  void operator()(mjModel_* model) const;
  void operator()(mjData_* data) const;
};

/// The world's axis that points up in a picture. Its x axis points right.
enum class UpAxis { Y = 1, Z = 2 };

/// A body's geometry in the plane of a picture, in the order of its model.
struct Pose {
  std::vector<Capsule> links;
  std::vector<Point> motors;
};

/// One copy of a model, and its state. Every joint is a slide or a hinge.
class MujocoWorld {
 public:
  /// Each model is compiled once, and known from then on by its text, which must outlive all
  /// worlds.
  MujocoWorld(std::string_view xml, double timeStep);

  /// To the model's own pose, at rest, with nothing left of the solver's last guess.
  void reset();
  void advance(std::span<const double> controls, int timeSteps);

  [[nodiscard]] std::span<double> positions();
  [[nodiscard]] std::span<double> velocities();
  /// Leaves the state as it is.
  [[nodiscard]] Pose pose(std::span<const double> positions, UpAxis up) const;

 private:
  std::unique_ptr<mjModel_, MujocoDeleter> model_;
  std::unique_ptr<mjData_, MujocoDeleter> data_;
  mutable std::unique_ptr<mjData_, MujocoDeleter> posing_;  // Most worlds are never drawn.
};

}  // namespace pfqi
