#include "ui/study/pair_map.hpp"

#include <algorithm>
#include <limits>

#include <QHelpEvent>
#include <QToolTip>

#include "core/results/number_text.hpp"
#include "ui/charts/plot_painter.hpp"
#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/arrow_keys.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

QString titleOf(bool inTwin) {
  return inTwin ? PairMap::tr("Return in the twin when learned at k and run at k′")
                : PairMap::tr("Return when learned at k and run at k′");
}

}  // namespace

PairMap::PairMap(QWidget* parent) : Chart(parent) {
  setObjectName("pairs");
  setAccessibleName(titleOf(false));
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::PointingHandCursor);
}

void PairMap::setPairs(const Problem& problem, const Summary& summary) {
  setAccessibleName(titleOf(problem.measuresInTwin()));
  if (std::exchange(persistences_, problem.experiment.persistences) != persistences_) {
    chosen_.reset();
  }
  rows_.resize(persistences_.size());
  for (std::size_t arm = 0; arm < rows_.size(); ++arm) {
    rows_[arm] = summary.arms[arm].returnsAt;
  }
  advised_.reset();
  if (const auto& advice = summary.advice; advice && advice->favoursChoice()) {
    const auto column = std::ranges::find(persistences_, advice->choice.runAt);
    advised_ = QPoint(static_cast<int>(column - persistences_.begin()), advice->choice.arm);
  }
  update();
}

bool PairMap::hasFigure() const {
  return !std::ranges::all_of(rows_, std::ranges::empty);
}

QRectF PairMap::grid() const {
  const int line = fontMetrics().height();
  return rect().adjusted(2 * line + fontMetrics().horizontalAdvance("000"), 2 * line, -line,
                         -5 * line / 2);
}

QRectF PairMap::cellAt(int row, int column) const {
  const QSizeF size = grid().size() / count();
  return {grid().topLeft() + QPointF(column * size.width(), row * size.height()), size};
}

std::optional<QPoint> PairMap::cellUnder(QPointF position) const {
  if (!hasFigure() || !grid().contains(position)) {
    return std::nullopt;
  }
  const auto place = [&](double share) {
    return std::min(static_cast<int>(share * count()), count() - 1);
  };
  const QPointF inside = position - grid().topLeft();
  return QPoint(place(inside.x() / grid().width()), place(inside.y() / grid().height()));
}

std::optional<Estimate> PairMap::valueAt(QPoint cell) const {
  const auto found = rows_[cell.y()].find(persistences_[cell.x()]);
  return found == rows_[cell.y()].end() ? std::nullopt : std::optional(found->second);
}

QString PairMap::describe(QPoint cell) const {
  const auto value = valueAt(cell);
  return (cell == advised_ ? tr("Advised. Learned at k = %1, run at k′ = %2: %3")
                           : tr("Learned at k = %1, run at k′ = %2: %3"))
      .arg(persistences_[cell.y()])
      .arg(persistences_[cell.x()])
      .arg(value ? displayText(estimateText(*value)) : tr("not played"));
}

void PairMap::choose(QPoint cell) {
  chosen_ = cell;
  setAccessibleDescription(describe(cell));
  update();
  Q_EMIT choiceClicked({cell.y(), persistences_[cell.x()]});
}

bool PairMap::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const auto& help = static_cast<QHelpEvent&>(*event);
    const auto cell = cellUnder(help.pos());
    QToolTip::showText(help.globalPos(), cell ? describe(*cell) : QString(), this);
    return true;
  }
  return Chart::event(event);
}

void PairMap::mousePressEvent(QMouseEvent* event) {
  if (const auto cell = cellUnder(event->position()); cell && event->button() == Qt::LeftButton) {
    choose(*cell);
  }
}

void PairMap::keyPressEvent(QKeyEvent* event) {
  const QPoint step = arrowStep(*event);
  if (step.isNull() || !hasFigure()) {
    Chart::keyPressEvent(event);
    return;
  }
  const QPoint cell = chosen_ ? *chosen_ + step : QPoint();
  choose({std::clamp(cell.x(), 0, count() - 1), std::clamp(cell.y(), 0, count() - 1)});
}

void PairMap::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().color(QPalette::Base));
  paintTitle(painter, rect(), accessibleName(), palette());
  if (hasFigure()) {
    painter.setFont(captionFont(font()));
    paintAxes(painter);
    paintCells(painter);
  }
}

void PairMap::paintAxes(QPainter& painter) const {
  const double line = fontMetrics().height();
  const int every = 1 + count() / 17;
  painter.setPen(palette().color(QPalette::Text));
  for (int index = 0; index < count(); index += every) {
    const QString k = QString::number(persistences_[index]);
    const QRectF cell = cellAt(index, index);
    painter.drawText(QRectF(0, cell.top(), grid().left() - 6, cell.height()),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, k);
    painter.drawText(QRectF(cell.left(), grid().bottom() + 3, cell.width(), line),
                     Qt::AlignHCenter | Qt::TextDontClip, k);
  }
  painter.drawText(QRectF(grid().left(), grid().bottom() + line + 4, grid().width(), line),
                   Qt::AlignHCenter, tr("Run at k′"));
  paintUpright(painter, {6, grid().top(), 0, grid().height()}, tr("Learned at k"));
}

void PairMap::paintCells(QPainter& painter) const {
  Range range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  for (const auto& row : rows_) {
    for (const auto& [executedAt, value] : row) {
      range = {std::min(range.low, value.mean), std::max(range.high, value.mean)};
    }
  }
  for (int index = 0; index < count() * count(); ++index) {
    const QPoint cell(index % count(), index / count());
    const auto value = valueAt(cell);
    paintCell(painter, cell,
              value ? heatColor((value->mean - range.low) / range.span())
                    : palette().color(QPalette::AlternateBase));
  }
}

void PairMap::paintCell(QPainter& painter, QPoint cell, const QColor& fill) const {
  const QRectF box = cellAt(cell.y(), cell.x()).adjusted(0.5, 0.5, -0.5, -0.5);
  const auto value = valueAt(cell);
  const bool advised = cell == advised_;
  const QColor ink = qGray(fill.rgb()) > 130 ? Qt::black : Qt::white;
  painter.fillRect(box, fill);
  painter.setPen(ink);
  painter.setFont(advised ? boldFont(captionFont(font())) : captionFont(font()));
  const QString number = value ? displayText(estimateText({value->mean})) : "–";
  for (const QString& text : {advised ? tr("%1\nadvised").arg(number) : number, number}) {
    if (box.contains(painter.boundingRect(box, Qt::AlignCenter, text))) {
      painter.drawText(box, Qt::AlignCenter, text);
      break;
    }
  }
  if (advised) {
    painter.setPen(QPen(ink, 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(box.adjusted(1.5, 1.5, -1.5, -1.5));
  }
  // The diagonal is the results table.
  if (const bool chosen = cell == chosen_ && hasFocus(); chosen || cell.x() == cell.y()) {
    const double inset = advised ? 5 : 2;
    painter.setPen(QPen(ink, chosen ? 1.5 : 1, chosen ? Qt::SolidLine : Qt::DotLine));
    painter.drawRect(box.adjusted(inset, inset, -inset, -inset));
  }
}

}  // namespace pfqi
