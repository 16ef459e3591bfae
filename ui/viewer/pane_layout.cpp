#include "ui/viewer/pane_layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pfqi {

PaneLayout bestLayout(QSize space, int panes, double aspect, int line) {
  PaneLayout best;
  double bestScore = -std::numeric_limits<double>::infinity();
  for (int columns = 1; columns <= panes; ++columns) {
    const int rows = (panes + columns - 1) / columns;
    const QSize cell((space.width() + paneSpacing) / columns - paneSpacing,
                     (space.height() + paneSpacing) / rows - paneSpacing);
    const int row = 2 * line;
    const int header = cell.width() >= wideHeader(line) ? row : 2 * row;
    const int details = 12 * line;
    for (const PaneShape shape : {PaneShape::Below, PaneShape::Beside, PaneShape::Compact}) {
      const QSize picture =
          cell - (shape == PaneShape::Below    ? QSize(0, header + details)
                  : shape == PaneShape::Beside ? QSize(detailsWidth(line) + paneSpacing, header)
                                               : QSize(0, row + 7 * line));
      double score = std::min<double>(picture.width() / aspect, picture.height());
      if (cell.width() < 12 * line || (shape == PaneShape::Beside && picture.height() < details)) {
        score -= 1000;
      }
      // A smaller one has no room for its labels.
      score -= std::min(picture.width(), picture.height()) < 9 * line ? 3 * line : 0;
      // The values are worth a somewhat smaller picture, and always one that is large enough.
      if (shape == PaneShape::Compact) {
        score = std::min(score - 0.3 * std::abs(score), 10.0 * line);
      }
      if (score > bestScore) {
        bestScore = score;
        best = {columns, shape, picture};
      }
    }
  }
  return best;
}

}  // namespace pfqi
