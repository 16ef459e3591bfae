#include "ui/viewer/pane_layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pfqi {
namespace {

constexpr int detailLines = 12;

QSize pictureIn(QSize cell, PaneShape shape, int line) {
  const int row = 2 * line;
  const int header = cell.width() >= wideHeader(line) ? row : 2 * row;
  return cell - (shape == PaneShape::Below    ? QSize(0, header + detailLines * line)
                 : shape == PaneShape::Beside ? QSize(detailsWidth(line) + paneSpacing, header)
                                              : QSize(0, row + 7 * line));
}

/// The height of the scene in the picture, less what the layout costs.
double scoreOf(const PaneLayout& layout, QSize cell, double aspect, int line) {
  const auto [columns, shape, picture] = layout;
  double score = std::min<double>(picture.width() / aspect, picture.height());
  if (cell.width() < 12 * line ||
      (shape == PaneShape::Beside && picture.height() < detailLines * line)) {
    score -= 1000;
  }
  // A smaller one has no room for its labels.
  score -= std::min(picture.width(), picture.height()) < 9 * line ? 3 * line : 0;
  // The values are worth a somewhat smaller picture, and always one that is large enough.
  return shape == PaneShape::Compact ? std::min(score - 0.3 * std::abs(score), 10.0 * line) : score;
}

}  // namespace

PaneLayout bestLayout(QSize space, int panes, double aspect, int line) {
  PaneLayout best;
  double bestScore = -std::numeric_limits<double>::infinity();
  for (int columns = 1; columns <= panes; ++columns) {
    const int rows = (panes + columns - 1) / columns;
    const QSize cell((space.width() + paneSpacing) / columns - paneSpacing,
                     (space.height() + paneSpacing) / rows - paneSpacing);
    for (const PaneShape shape : {PaneShape::Below, PaneShape::Beside, PaneShape::Compact}) {
      const PaneLayout layout{columns, shape, pictureIn(cell, shape, line)};
      if (const double score = scoreOf(layout, cell, aspect, line); score > bestScore) {
        bestScore = score;
        best = layout;
      }
    }
  }
  return best;
}

}  // namespace pfqi
