#include "ui/viewer/score_line.hpp"

#include <cmath>

#include "ui/theme/fonts.hpp"

namespace pfqi {
namespace {

QString returnText(const Playback& playback, bool logged = false) {
  const double earned = playback.rollout().discountedReturn();
  const bool small = earned != 0 && std::abs(earned) < 1;
  return (logged ? ScoreLine::tr("Logged %1") : ScoreLine::tr("Return %1"))
      .arg(earned, 0, small ? 'g' : 'f', small ? 2 : 1);
}

QString stepText(const Playback& playback) {
  return ScoreLine::tr("step %1").arg(playback.rollout().steps());
}

QString policyText(const Player& player, const Playback& playback) {
  const bool inTwin = player.stage().kind == Stage::Kind::Twin;
  if (player.contestantIn(playback).kind == Baseline::Kind::Controller) {
    return inTwin ? ScoreLine::tr("In the twin, a learned copy") : ScoreLine::tr("A learned copy");
  }
  if (playback.isBaseline()) {
    return inTwin ? ScoreLine::tr("In the twin, a baseline") : ScoreLine::tr("A baseline");
  }
  if (player.playsSmallTree(playback)) {
    return inTwin ? ScoreLine::tr("In the twin, the small tree") : ScoreLine::tr("The small tree");
  }
  if (!playback.policy().q) {
    return ScoreLine::tr("No policy yet");
  }
  return (inTwin ? ScoreLine::tr("In the twin, iteration %1")
                 : ScoreLine::tr("Policy of iteration %1"))
      .arg(playback.policy().iteration);
}

}  // namespace

ScoreLine::ScoreLine(const Player& player, int lane) : LaneView(player, lane) {
  setObjectName("score");
  setAccessibleName(tr("Return of the episode"));
  setToolTip(
      tr("The discounted sum of this episode's rewards so far.\n"
         "The expected return is the mean of this over many starts."));
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize ScoreLine::sizeHint() const {
  return {160, fontMetrics().height() + lineHeight() + 2};
}

QString ScoreLine::describe(const Playback& playback) const {
  return QStringList{returnText(playback), stepText(playback), policyText(player(), playback)}.join(
      ", ");
}

void ScoreLine::paint(QPainter& painter, const Playback& playback) const {
  const QRectF first(0, 0, width(), fontMetrics().height());
  const QRectF second(0, first.bottom() + 1, width(), lineHeight());
  drawRow(painter, first, {}, stepText(playback));
  // Here, since in the picture it would cover what it tells of.
  if (!playback.ending().empty() && player().time() >= playback.rollout().steps()) {
    painter.fillRect(second, mix(troughColor(), accentColor(), 0.3));
    painter.setPen(textColor());
    drawRow(painter, second.adjusted(3, 0, 0, 0), QString::fromUtf8(playback.ending()));
  } else {
    drawRow(painter, second, policyText(player(), playback));
  }

  painter.setFont(boldFont(font()));
  painter.setPen(textColor());
  drawRow(painter, first, returnText(playback, player().stage().kind == Stage::Kind::Replay));
}

}  // namespace pfqi
