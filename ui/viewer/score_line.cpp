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

QString policyText(const Playback& playback) {
  return playback.policy().q
             ? ScoreLine::tr("Policy of iteration %1").arg(playback.policy().iteration)
             : ScoreLine::tr("No policy yet");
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

QString ScoreLine::describe(const Playback& playback) {
  return QStringList{returnText(playback), stepText(playback), policyText(playback)}.join(", ");
}

void ScoreLine::paint(QPainter& painter, const Playback& playback) const {
  const QRectF first(0, 0, width(), fontMetrics().height());
  drawRow(painter, QRectF(0, first.bottom() + 1, width(), lineHeight()), policyText(playback));
  drawRow(painter, first, {}, stepText(playback));

  painter.setFont(boldFont(font()));
  painter.setPen(textColor());
  drawRow(painter, first, returnText(playback, player().stage().kind == Stage::Kind::Replay));
}

}  // namespace pfqi
