#pragma once

#include <QSize>

namespace pfqi {

/// Where a pane's return, actions and values stand.
enum class PaneShape {
  Below,    ///< Under the picture.
  Beside,   ///< To its right.
  Compact,  ///< Under it, with one row of choices and no values.
};

struct PaneLayout {
  int columns = 1;
  PaneShape shape = PaneShape::Below;
  QSize picture;  ///< The room that is left for it.

  bool operator==(const PaneLayout&) const = default;
};

/// The one that shows the scene largest. `aspect` is the scene's width over its height, and `line`
/// the height of a line of text.
PaneLayout bestLayout(QSize space, int panes, double aspect, int line);

inline constexpr int paneSpacing = 10;

/// Of what stands beside the picture.
inline int detailsWidth(int line) {
  return 11 * line;
}

/// From this width on, a pane's choices fit in one row.
inline int wideHeader(int line) {
  return 25 * line;
}

}  // namespace pfqi
