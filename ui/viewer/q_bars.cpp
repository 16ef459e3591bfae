#include "ui/viewer/q_bars.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pfqi {
namespace {

constexpr int mostRows = 4;

int rowsFor(const Player& player) {
  return player.hasOptions() ? mostRows : std::min(player.spaces().actions.size(), mostRows);
}

double barShare(double gap, double widestGap) {
  return gap > 0 ? 1 - 0.95 * gap / widestGap : 1;
}

}  // namespace

std::vector<Action> actionsToList(std::span<const double> values, int rows) {
  std::vector<Action> actions(values.size());
  std::iota(actions.begin(), actions.end(), 0);
  if (std::ssize(actions) > rows) {
    std::ranges::stable_sort(actions, std::greater(),
                             [&](Action action) { return values[action]; });
    actions.resize(rows);
  }
  return actions;
}

QString qValueText(std::span<const double> values, Action action) {
  if (!std::isfinite(values[action])) {
    return QBars::tr("never tried");
  }
  const Action best = greedyAction(values);
  if (action == best) {
    return QString::number(values[best], 'g', 5);
  }
  const double gap = values[best] - values[action];
  return gap == 0 ? QBars::tr("the same") : QBars::tr("%1 less").arg(gap, 0, 'g', gap < 10 ? 2 : 3);
}

QBars::QBars(const Player& player, int lane) : LaneView(player, lane) {
  setObjectName("qBars");
  setAccessibleName(tr("Value of each action"));
  setToolTip(
      tr("The return that the policy expected from each action at its latest decision.\n"
         "The best has a full bar. The others are shorter by how far they fall behind,\n"
         "against the widest gap in this episode. An action of several numbers\n"
         "has one for each row of the strip above, in that order."));
  setMaximumHeight((1 + 2 * rowsFor(player)) * lineHeight());
}

QSize QBars::minimumSizeHint() const {
  return {80, lineHeight() + 1 + rowsFor(player()) * (lineHeight() + 2)};
}

void QBars::paint(QPainter& painter, const Playback& playback) const {
  if (playback.isBaseline()) {
    drawRow(painter, QRectF(0, 0, width(), lineHeight()), tr("A baseline has no Q."));
    return;
  }
  const std::span<const double> values = playback.values();
  const bool options = player().hasOptions();
  const int choices =
      values.empty() ? player().spaces().actions.size() : static_cast<int>(values.size());
  const int rows = rowsFor(player());
  drawRow(painter, QRectF(0, 0, width(), lineHeight()),
          options ? tr("Option values Q") : tr("Action values Q"),
          rows < choices ? tr("top %1 of %2").arg(rows).arg(choices) : QString());

  const std::vector<double> unknown(choices);
  const Action best = values.empty() ? -1 : greedyAction(values);
  const QFontMetrics measure = painter.fontMetrics();
  const int margin =
      options ? width() / 2 : labelWidth(player().spaces().actions, measure, width());
  const int pitch = (height() - lineHeight() - 1) / rows;
  QRectF bar(margin, lineHeight() + 2, width() - margin, pitch - 2);
  for (const Action action : actionsToList(values.empty() ? unknown : values, rows)) {
    painter.setPen(action == best ? textColor() : quietTextColor(palette()));
    painter.drawText(
        QRectF(0, bar.top(), margin - 6, bar.height()), Qt::AlignRight | Qt::AlignVCenter,
        measure.elidedText(player().choiceName(playback, action), Qt::ElideRight, margin - 4));
    painter.fillRect(bar, troughColor());
    if (!values.empty()) {
      if (std::isfinite(values[action])) {
        const double share = barShare(values[best] - values[action], playback.widestGap());
        painter.fillRect(QRectF(bar.topLeft(), QSizeF(share * bar.width(), bar.height())),
                         mix(troughColor(), accentColor(), action == best ? 0.55 : 0.2));
      }
      painter.setPen(textColor());
      drawRow(painter, bar.adjusted(4, 0, -2, 0),
              options && !std::isfinite(values[action]) ? tr("cannot start")
                                                        : qValueText(values, action));
    }
    bar.translate(0, pitch);
  }
}

}  // namespace pfqi
