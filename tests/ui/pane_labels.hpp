#pragma once

#include "tests/ui/workbench.hpp"

namespace pfqi {

/// The texts in the picture of a pane.
inline QStringList labelsOf(const Workbench& bench, int lane) {
  const Player& player = *user::find<Viewer>(bench.window).player();
  QStringList texts;
  for (const Shape& shape : bench.lane(lane).scene(player.time(), player.lanes()).shapes) {
    if (const auto* label = std::get_if<Label>(&shape)) {
      texts << QString::fromStdString(label->text);
    }
  }
  return texts;
}

}  // namespace pfqi
