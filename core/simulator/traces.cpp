#include "core/simulator/traces.hpp"

namespace pfqi {

Scene drawTraces(const Traces& traces) {
  Scene scene{.view = {{0, 0}, {1, 1}}, .stretches = true};
  scene.add(Label{{0.5, 0.95}, traces.caption, {Ink::Guide}});
  return scene;
}

}  // namespace pfqi
