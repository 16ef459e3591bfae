#include "envs/locomotion/mujoco_world.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <mujoco/mujoco.h>

#include "core/simulator/simulator.hpp"

namespace pfqi {
namespace {

[[noreturn]] void fail(const char* cause) {
  throw SimulationError(fmt::format("MuJoCo failed: {}", cause));
}

/// Left to itself, MuJoCo writes a log file, and after an error waits for a key and exits.
void installHandlers() {
  mju_user_error = fail;
  mju_user_warning = [](const char* /*text*/) {};  // Counted in mjData, where advance() looks.
}

using Model = std::unique_ptr<mjModel, MujocoDeleter>;

Model compile(std::string_view xml) {
  constexpr const char* name = "model.xml";
  const auto files = std::make_unique<mjVFS>();  // Too large for a stack.
  mj_defaultVFS(files.get());
  mj_makeEmptyFileVFS(files.get(), name, static_cast<int>(xml.size()));
  std::ranges::copy(xml, static_cast<char*>(files->filedata[mj_findFileVFS(files.get(), name)]));
  std::array<char, 512> error{};
  Model model(mj_loadXML(name, files.get(), error.data(), error.size()));
  mj_deleteVFS(files.get());
  if (!model) {
    fail(error.data());
  }
  return model;
}

const mjModel* compiled(std::string_view xml) {
  static std::mutex mutex;  // MuJoCo's compiler is not thread-safe either.
  static std::map<std::string_view, Model> models;
  const std::scoped_lock lock(mutex);
  if (models.empty()) {
    installHandlers();
  }
  Model& model = models[xml];
  if (!model) {
    model = compile(xml);
  }
  return model.get();
}

}  // namespace

void MujocoDeleter::operator()(mjModel* model) const {
  mj_deleteModel(model);
}

void MujocoDeleter::operator()(mjData* data) const {
  mj_deleteData(data);
}

MujocoWorld::MujocoWorld(std::string_view xml, double timeStep)
    : model_(mj_copyModel(nullptr, compiled(xml))), data_(mj_makeData(model_.get())) {
  model_->opt.timestep = timeStep;
}

void MujocoWorld::reset() {
  mj_resetData(model_.get(), data_.get());
}

void MujocoWorld::advance(std::span<const double> controls, int timeSteps) {
  std::ranges::copy(controls, data_->ctrl);
  for (int step = 0; step < timeSteps; ++step) {
    mj_step(model_.get(), data_.get());
    // After a NaN, MuJoCo starts the simulation again and carries on.
    for (int kind = 0; kind < mjNWARNING; ++kind) {
      if (data_->warning[kind].number > 0) {
        fail(mju_warningText(kind, data_->warning[kind].lastinfo));
      }
    }
  }
}

std::span<double> MujocoWorld::positions() {
  return {data_->qpos, static_cast<std::size_t>(model_->nq)};
}

std::span<double> MujocoWorld::velocities() {
  return {data_->qvel, static_cast<std::size_t>(model_->nv)};
}

Pose MujocoWorld::pose(std::span<const double> positions, UpAxis up) const {
  if (!posing_) {
    posing_.reset(mj_makeData(model_.get()));
  }
  std::ranges::copy(positions, posing_->qpos);
  mj_kinematics(model_.get(), posing_.get());

  const auto y = static_cast<int>(up);
  Pose pose;
  for (int geom = 0; geom < model_->ngeom; ++geom) {
    if (model_->geom_type[geom] == mjGEOM_CAPSULE) {
      const mjtNum* centre = &posing_->geom_xpos[3 * geom];
      const mjtNum* rotation = &posing_->geom_xmat[9 * geom];  // Its third column is the axis.
      const mjtNum* size = &model_->geom_size[3 * geom];       // Radius, then half the length.
      const Point middle{centre[0], centre[y]};
      const Point half = size[1] * Point{rotation[2], rotation[3 * y + 2]};
      pose.links.push_back({middle - half, middle + half, size[0], {Ink::Body}});
    }
  }
  for (int motor = 0; motor < model_->nu; ++motor) {
    const mjtNum* anchor = &posing_->xanchor[3 * model_->actuator_trnid[2 * motor]];
    pose.motors.push_back({anchor[0], anchor[y]});
  }
  return pose;
}

}  // namespace pfqi
