#include "ui/map/map_canvas.hpp"

#include <algorithm>
#include <array>

#include <QHelpEvent>
#include <QToolTip>

#include "ui/charts/clipping.hpp"
#include "ui/charts/plot_painter.hpp"
#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

/// Paul Tol's light scheme, which is unlike the colours of k. The last is for all other choices.
constexpr std::array<QRgb, 7> choiceColors{0x77aadd, 0xee8866, 0xeedd88, 0x44bb99,
                                           0xffaabb, 0x99ddff, 0xbbbbbb};

constexpr QRgb wallColor = 0x33373d;

QPointF within(const QRectF& area, QPointF fractions) {
  return {area.left() + fractions.x() * area.width(),
          area.bottom() - fractions.y() * area.height()};
}

/// The names that cover the most cells, in the order of their choices.
QStringList commonest(const std::vector<PolicyMap>& maps) {
  std::map<std::pair<int, QString>, int> counts;
  for (const PolicyMap& map : maps) {
    for (const Assessment& cell : map.cells) {
      ++counts[{cell.choice, map.choices[cell.choice]}];
    }
  }
  while (counts.size() >= choiceColors.size()) {
    counts.erase(
        std::ranges::min_element(counts, {}, [](const auto& each) { return each.second; }));
  }
  QStringList names;
  for (const auto& [choice, count] : counts) {
    names << choice.second;
  }
  return names;
}

/// As many as a legend has room for, from the first to the last.
QStringList evenSample(const QStringList& names) {
  const qsizetype count = std::min<qsizetype>(names.size(), 9);
  QStringList sample;
  for (qsizetype place = 0; place < count; ++place) {
    sample << names[place * (names.size() - 1) / std::max<qsizetype>(count - 1, 1)];
  }
  return sample;
}

/// From blue through grey to red, after Moreland (2009). It is unlike the colours of a value.
QColor levelColor(double share) {
  const QColor middle(0xdddddd);
  return share < 0.5 ? mix(0x5977e3, middle, 2 * share) : mix(middle, 0xd1493f, 2 * share - 1);
}

}  // namespace

MapCanvas::MapCanvas(QWidget* parent) : Chart(parent) {
  setObjectName("policy-map");
  setAccessibleName(tr("Policy map"));
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void MapCanvas::setMaps(std::shared_ptr<const StateSpace> space, Slice slice,
                        QStringList stateNames, std::vector<PolicyMap> maps) {
  space_ = std::move(space);
  slice_ = std::move(slice);
  stateNames_ = std::move(stateNames);
  maps_ = std::move(maps);
  trails_.assign(maps_.size(), {});
  colour();
}

void MapCanvas::setMessage(const QString& message) {
  message_ = message;
  maps_.clear();
  update();
}

void MapCanvas::setLayer(MapLayer layer) {
  layer_ = layer;
  colour();
}

void MapCanvas::setCoverageShown(bool shown) {
  coverageShown_ = shown;
  update();
}

void MapCanvas::setTrail(std::size_t map, const Trail& trail) {
  if (map < maps_.size()) {
    trails_[map].clear();
    for (const std::vector<double>& state : trail) {
      trails_[map] << fractionsOf(state);
    }
    update();
  }
}

QRectF MapCanvas::areaOf(std::size_t map) const {
  const double line = fontMetrics().height();
  const double left = isLine() ? line : 1.6 * line + fontMetrics().horizontalAdvance("−0.00");
  const double pitch = (width() - left) / static_cast<double>(maps_.size());
  return {left + static_cast<double>(map) * pitch, 1.7 * line, pitch - line, height() - 6.8 * line};
}

Axis MapCanvas::axisOf(int variable) const {
  return {{space_->ranges[variable].low, space_->ranges[variable].high}};
}

QPointF MapCanvas::fractionsOf(const std::vector<double>& state) const {
  const auto along = [&](int variable) {
    return std::clamp(axisOf(variable).fraction(state[variable]), -50.0, 50.0);
  };
  return {along(slice_.across), isLine() ? 0.5 : along(slice_.up)};
}

std::optional<MapCanvas::Spot> MapCanvas::spotAt(QPointF position) const {
  for (std::size_t map = 0; map < maps_.size(); ++map) {
    if (const QRectF area = areaOf(map); area.contains(position)) {
      const auto cell = [](double share, int count) {
        return std::clamp(static_cast<int>(share * count), 0, count - 1);
      };
      return Spot{map, cell((position.x() - area.left()) / area.width(), images_[map].width()),
                  cell((area.bottom() - position.y()) / area.height(), images_[map].height())};
    }
  }
  return std::nullopt;
}

double MapCanvas::quantityOf(const Assessment& cell) const {
  return layer_ == MapLayer::Gap ? cell.gap : cell.value;
}

QColor MapCanvas::colorOf(const QString& choice) const {
  if (const PolicyMap& map = maps_.front(); map.ordered) {
    return levelColor(static_cast<double>(map.choices.indexOf(choice)) /
                      static_cast<double>(map.choices.size() - 1));
  }
  const qsizetype common = commonChoices_.indexOf(choice);
  return common >= 0 ? choiceColors.at(common) : choiceColors.back();
}

void MapCanvas::colour() {
  Range values = Range::none();
  for (const PolicyMap& map : maps_) {
    for (const Assessment& cell : map.cells) {
      values.add(cell.possible ? std::clamp(quantityOf(cell), -1e100, 1e100) : NAN);
    }
  }
  const bool flat = values.empty() || values.span() <= 1e-6 * std::abs(values.high);
  scale_ = !flat                ? values
           : values.span() >= 0 ? Axis::around(values, Axis::Scale::Linear).range
                                : Range();
  commonChoices_ = !maps_.empty() && maps_.front().ordered ? evenSample(maps_.front().choices)
                                                           : commonest(maps_);

  images_.clear();
  for (const PolicyMap& map : maps_) {
    const int columns = space_->ranges[slice_.across].cells;
    QImage& image = images_.emplace_back(columns, slice_.rows(*space_), QImage::Format_RGB32);
    for (int index = 0; const Assessment& cell : map.cells) {
      image.setPixelColor(index % columns, image.height() - 1 - index / columns,
                          !cell.possible ? wallColor
                          : layer_ == MapLayer::Choice
                              ? colorOf(map.choices[cell.choice])
                              : heatColor(Axis{scale_}.fraction(quantityOf(cell))));
      ++index;
    }
  }
  update();
}

bool MapCanvas::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) {
    return Chart::event(event);
  }
  const auto& help = static_cast<QHelpEvent&>(*event);
  QString text;
  if (const auto spot = spotAt(help.pos())) {
    const PolicyMap& map = maps_[spot->map];
    const Assessment& cell = map.cells[spot->row * images_[spot->map].width() + spot->column];
    text = plainToolTip(tr("%1 is best here, by %2.\nValue: %3")
                            .arg(map.choices[cell.choice], QString::number(cell.gap, 'g', 3),
                                 QString::number(cell.value, 'g', 5)));
    text = cell.possible ? text : tr("The task cannot be here.");
  }
  QToolTip::showText(help.globalPos(), text, this);
  return true;
}

void MapCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const auto spot = spotAt(event->position())) {
    Q_EMIT stateChosen(slice_.stateAt(*space_, spot->column, spot->row));
  }
}

void MapCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().color(QPalette::Base));
  if (maps_.empty()) {
    painter.setPen(quietTextColor(palette()));
    painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, message_);
    return;
  }
  painter.setFont(captionFont(font()));
  for (std::size_t map = 0; map < maps_.size(); ++map) {
    paintMap(painter, map);
    paintAxes(painter, map);
  }
  const double line = fontMetrics().height();
  const QRectF strip(areaOf(0).left(), height() - 2.2 * line,
                     areaOf(maps_.size() - 1).right() - areaOf(0).left(), 2 * line);
  layer_ == MapLayer::Choice ? paintChoices(painter, strip) : paintScale(painter, strip);
}

void MapCanvas::paintMap(QPainter& painter, std::size_t map) const {
  const QRectF area = areaOf(map);
  // Enlarged here, since a viewer of SVG or PDF would blur the cells.
  painter.drawImage(area, images_[map].scaled(area.size().toSize()));
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  if (coverageShown_) {
    paintCoverage(painter, map);
  }
  const QColor own = hueColor(maps_[map].hue, palette());
  for (QList<QPointF> part : clipLine(trails_[map])) {
    std::ranges::transform(part, part.begin(), [&](QPointF point) { return within(area, point); });
    // Segment by segment, as one long path that crosses itself is slow to stroke.
    for (const QPen& pen : {QPen(Qt::white, 3.2), QPen(own, 1.6)}) {
      painter.setPen(pen);
      for (qsizetype index = 1; index < part.size(); ++index) {
        // A jump, as from December to January, passes through none of the states between.
        const QLineF step(part[index - 1], part[index]);
        if (std::abs(step.dx()) < area.width() / 2 && std::abs(step.dy()) < area.height() / 2) {
          painter.drawLine(step);
        }
      }
    }
  }
  if (!trails_[map].empty()) {
    painter.setPen(QPen(Qt::white, 2));
    painter.setBrush(own);
    painter.drawEllipse(within(area, clipEdge({trails_[map].back()}).front()), 5, 5);
  }
  painter.restore();
}

void MapCanvas::paintCoverage(QPainter& painter, std::size_t map) const {
  const QImage& image = images_[map];
  QPolygonF onLight;
  QPolygonF onDark;
  for (const std::vector<double>& state : space_->sample) {
    const QPointF dot = within(areaOf(map), fractionsOf(state));
    if (const auto spot = spotAt(dot); spot && spot->map == map) {
      const int grey = qGray(image.pixel(spot->column, image.height() - 1 - spot->row));
      (grey > 128 ? onLight : onDark) << dot;
    }
  }
  painter.setPen(QPen(faded(Qt::black, 0.35F), 1.6));
  painter.drawPoints(onLight);
  painter.setPen(QPen(faded(Qt::white, 0.35F), 1.6));
  painter.drawPoints(onDark);
}

void MapCanvas::paintAxes(QPainter& painter, std::size_t map) const {
  const QRectF area = areaOf(map);
  const double line = painter.fontMetrics().height();
  const auto centred = [&](QPointF centre, const QString& text) {
    painter.drawText(
        QRectF(centre, QSizeF()), Qt::AlignCenter | Qt::TextDontClip,
        painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(area.width())));
  };
  painter.setPen(palette().color(QPalette::Text));
  centred({area.center().x(), area.top() - 0.8 * line}, maps_[map].title);
  centred({area.center().x(), area.bottom() + 2 * line}, stateNames_[slice_.across]);
  if (map == 0 && !isLine()) {
    paintUpright(painter, {4, area.top(), 0, area.height()}, stateNames_[slice_.up]);
  }

  painter.setPen(quietTextColor(palette()));
  double free = area.left() - 0.6 * line;
  for (const Tick& tick : axisOf(slice_.across).ticks()) {
    const double x = within(area, {axisOf(slice_.across).fraction(tick.value), 0}).x();
    const double half = painter.fontMetrics().horizontalAdvance(tick.label) / 2.0;
    painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 3));
    if (x - half >= free) {
      centred({x, area.bottom() + 0.8 * line}, tick.label);
      free = x + half + 6;
    }
  }
  for (const Tick& tick : map == 0 && !isLine() ? axisOf(slice_.up).ticks() : std::vector<Tick>()) {
    const double y = within(area, {0, axisOf(slice_.up).fraction(tick.value)}).y();
    painter.drawLine(QLineF(area.left() - 3, y, area.left(), y));
    painter.drawText(QRectF(0, y, area.left() - 5, 0),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, tick.label);
  }
}

void MapCanvas::paintScale(QPainter& painter, const QRectF& strip) const {
  const QString name = layer_ == MapLayer::Gap ? tr("Action gap") : tr("Value");
  const QRectF bar(strip.left() + painter.fontMetrics().horizontalAdvance(name) + 12,
                   strip.top() + 3, 0.7 * strip.width(), strip.height() / 3);
  QLinearGradient colours(bar.topLeft(), bar.topRight());
  for (int stop = 0; stop <= 8; ++stop) {
    colours.setColorAt(stop / 8.0, heatColor(stop / 8.0));
  }
  painter.fillRect(bar, colours);
  painter.setPen(palette().color(QPalette::Text));
  painter.drawText(strip, name);
  painter.setPen(quietTextColor(palette()));
  for (const Tick& tick : Axis{scale_}.ticks()) {
    painter.drawText(QRectF(within(bar, {Axis{scale_}.fraction(tick.value), 0}), QSizeF()),
                     Qt::AlignHCenter | Qt::AlignTop | Qt::TextDontClip, tick.label);
  }
}

void MapCanvas::paintChoices(QPainter& painter, const QRectF& strip) const {
  const double line = painter.fontMetrics().height();
  QStringList names = commonChoices_;
  if (!maps_.front().ordered && names.size() + 1 == std::ssize(choiceColors) &&
      maps_.back().choices.size() > names.size()) {
    names << tr("others");
  }
  painter.setPen(palette().color(QPalette::Text));
  QPointF at = strip.topLeft();
  for (const QString& whole : std::as_const(names)) {
    const QString name = painter.fontMetrics().elidedText(whole, Qt::ElideRight, 110);
    const double width = line + painter.fontMetrics().horizontalAdvance(name);
    if (at.x() + width > strip.right()) {
      at = {strip.left(), at.y() + line};
    }
    painter.fillRect(QRectF(at.x(), at.y() + 2, line - 4, line - 4), colorOf(whole));
    painter.drawText(QRectF(at.x() + line, at.y(), width, line), name);
    at.rx() += width + 12;
  }
}

}  // namespace pfqi
