#include "ui/viewer/action_strip.hpp"

#include <algorithm>
#include <vector>

namespace pfqi {
namespace {

constexpr int tickHeight = 7;
constexpr double narrowestHold = 3;  ///< Pixels; gaps between narrower holds would only blur.

/// The same for every lane, so that their holds can be compared by eye.
int stepsInView(const StripMoment& moment, double pixels) {
  const int longestHold =
      std::ranges::max_element(moment.lanes, {}, &Playback::persistence)->persistence();
  return std::min(std::max(std::max(static_cast<int>(pixels / 40), 1) * 10, 3 * longestHold),
                  moment.horizon);
}

QRectF bandOf(const QRectF& strip, std::size_t controls, std::size_t control) {
  const double pitch = strip.height() / static_cast<double>(controls);
  const double gap = controls == 1 ? 0 : pitch / 5;
  return {strip.left(), strip.top() + static_cast<double>(control) * pitch + gap / 2, strip.width(),
          pitch - gap};
}

/// The part of the strip's height where an action's level of one control is drawn.
QRectF rowOf(const QRectF& strip, const ActionSet& actions, Action action, std::size_t control) {
  const std::vector<double>& levels = actions.levels()[control];
  const auto level = std::ranges::find(levels, actions.controls(action)[control]) - levels.begin();
  const QRectF band = bandOf(strip, actions.levels().size(), control);
  const double height = band.height() / static_cast<double>(levels.size());
  // Names read downwards, and the levels of several controls upwards.
  const auto place = actions.levels().size() == 1 ? level : std::ssize(levels) - 1 - level;
  return {band.left(), band.top() + static_cast<double>(place) * height, band.width(), height};
}

/// Returns the width that they take, which is none if they do not fit.
int drawControlNames(QPainter& painter, const QRectF& strip, const ActionSet& actions, int width) {
  const std::vector<std::string>& names = actions.controlNames();
  if (names.empty() ||
      bandOf(strip, names.size(), 0).height() < 0.6 * painter.fontMetrics().height()) {
    return 0;
  }
  const int margin = labelWidth(actions, painter.fontMetrics(), width);
  for (std::size_t control = 0; control < names.size(); ++control) {
    const QString name = QString::fromStdString(names[control]).replace('_', ' ');
    painter.drawText(bandOf(strip, names.size(), control).adjusted(0, 0, margin - 6 - width, 0),
                     Qt::AlignVCenter | Qt::AlignRight | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(name, Qt::ElideRight, margin - 4));
  }
  return margin;
}

}  // namespace

ActionStrip::ActionStrip(const Player& player, int lane) : LaneView(player, lane) {
  setObjectName("actionStrip");
  setAccessibleName(tr("Recent actions"));
  setToolTip(
      tr("The latest steps, oldest on the left. Each tick is a decision,\n"
         "and each bar is the chosen action being held."));
  setMaximumHeight(std::max(8 * lineHeight(), sizeHint().height()));
}

QSize ActionStrip::sizeHint() const {
  const auto controls = static_cast<int>(player().spaces().actions.levels().size());
  return {80, (1 + std::clamp(controls, 3, 8)) * (lineHeight() + 2) + tickHeight};
}

QSize ActionStrip::minimumSizeHint() const {
  return {80, 7 * lineHeight() / 2 + tickHeight};
}

void ActionStrip::paint(QPainter& painter, const Playback& playback) const {
  paintActionStrip(
      painter, size(),
      {player().spaces().actions, player().lanes(), playback, player().contestantIn(playback).hue,
       player().time(), player().stage().environment.horizon},
      palette());
}

void paintActionStrip(QPainter& painter, QSize size, const StripMoment& moment,
                      const QPalette& palette) {
  const ActionSet& actions = moment.actions;
  const Playback& playback = moment.lane;
  const int width = size.width();
  const int line = painter.fontMetrics().height();
  const std::size_t controls = actions.levels().size();
  QRectF strip = QRect({}, size).adjusted(0, line + 1, 0, -tickHeight);
  if (controls == 1 && strip.height() / actions.size() >= 0.65 * line) {
    const int margin = labelWidth(actions, painter.fontMetrics(), width);
    for (Action action = 0; action < actions.size(); ++action) {
      painter.drawText(
          rowOf(strip, actions, action, 0).adjusted(0, 0, margin - 6 - width, 0),
          Qt::AlignVCenter | Qt::AlignRight | Qt::TextDontClip,
          painter.fontMetrics().elidedText(QString::fromStdString(actions.label(action)),
                                           Qt::ElideRight, margin - 4));
    }
    strip.setLeft(margin);
  } else if (controls > 1) {
    strip.setLeft(drawControlNames(painter, strip, actions, width));
  }
  const int span = stepsInView(moment, strip.width());
  drawRow(painter, QRectF(0, 0, width, line), ActionStrip::tr("Actions"),
          ActionStrip::tr("last %1 steps").arg(span));
  for (std::size_t control = 0; control < controls; ++control) {
    painter.fillRect(bandOf(strip, controls, control), troughOf(palette));
  }

  const double now = std::min<double>(moment.time, playback.rollout().steps());
  const double first = std::max(now - span, 0.0);
  const double pixelsPerStep = strip.width() / span;
  const auto xOf = [&](double step) {
    return strip.left() + (std::clamp(step, first, now) - first) * pixelsPerStep;
  };
  const bool marked = playback.persistence() * pixelsPerStep >= narrowestHold;
  const QColor accent = hueColor(moment.hue, palette);
  const QColor tick = painter.pen().color();

  painter.setRenderHint(QPainter::Antialiasing);
  const auto firstInView = std::ranges::partition_point(
      playback.holds(),
      [&](const Playback::Hold& hold) { return hold.firstStep + hold.steps <= first; });
  for (const Playback::Hold& hold : std::span(firstInView, playback.holds().end())) {
    const double left = xOf(hold.firstStep);
    const double length = std::max(xOf(hold.firstStep + hold.steps) - left - (marked ? 1 : 0), 0.0);
    for (std::size_t control = 0; control < controls; ++control) {
      const QRectF row = rowOf(strip, actions, hold.action, control);
      // A motor at rest is paler, so that the others stand out above and below it.
      const bool idle = controls > 1 && actions.controls(hold.action)[control] == 0;
      const double inset = controls > 1 ? 0 : row.height() / 6;
      painter.fillRect(
          QRectF(left, row.top() + inset, length, std::max(row.height() - 2 * inset, 1.0)),
          idle ? mix(accent, troughOf(palette), 0.6) : accent);
    }
    if (hold.decided && hold.firstStep >= first) {
      painter.fillRect(QRectF(left, strip.bottom() + 1, 1, tickHeight - 2), tick);
    }
  }
}

}  // namespace pfqi
