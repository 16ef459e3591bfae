#include "ui/viewer/film.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <thread>

#include <QHash>
#include <QObject>

#include <cgif.h>

#include "core/results/number_text.hpp"
#include "ui/theme/themes.hpp"
#include "ui/viewer/action_strip.hpp"
#include "ui/viewer/scene_painter.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr QSize paneSize{320, 370};
constexpr int stripHeight = 90;
constexpr int framesPerSecond = 25;

/// The commonest, once near ones are pooled, so that thin lines get a colour beside the sky's.
QList<QRgb> coloursOf(const QImage& image) {
  QHash<QRgb, std::pair<int, QRgb>> pools;
  const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
  for (const QRgb pixel : std::span(pixels, image.width() * image.height())) {
    auto& [count, colour] = pools[pixel & 0xfcfcfc];
    colour = count++ == 0 ? pixel : colour;
  }
  QList<std::pair<int, QRgb>> counted = pools.values();
  std::ranges::sort(counted, std::greater());
  QList<QRgb> colours;
  for (const auto& [count, colour] : counted.mid(0, 256)) {
    colours << colour;
  }
  return colours;
}

class GifWriter {
 public:
  GifWriter(QSize size, QByteArray& out) : gif_(nullptr, cgif_close) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<std::uint16_t>(size.width());
    config.height = static_cast<std::uint16_t>(size.height());
    config.pContext = &out;
    config.pWriteFn = [](void* bytes, const std::uint8_t* data, std::size_t count) {
      static_cast<QByteArray*>(bytes)->append(reinterpret_cast<const char*>(data),
                                              qsizetype(count));
      return 0;
    };
    gif_.reset(cgif_newgif(&config));
  }

  /// The width must be a multiple of four, so that rows have no padding.
  void add(const QImage& frame, int centiseconds) {
    QImage indexed = frame.convertToFormat(QImage::Format_Indexed8, coloursOf(frame));
    std::vector<std::uint8_t> table;
    for (const QRgb colour : indexed.colorTable()) {
      for (const int part : {qRed(colour), qGreen(colour), qBlue(colour)}) {
        table.push_back(static_cast<std::uint8_t>(part));
      }
    }
    CGIF_FrameConfig config{};
    config.pLocalPalette = table.data();
    config.numLocalPaletteEntries = static_cast<std::uint16_t>(indexed.colorCount());
    config.pImageData = indexed.bits();
    config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    config.delay = static_cast<std::uint16_t>(centiseconds);
    if (!gif_ || cgif_addframe(gif_.get(), &config) != CGIF_OK) {
      throw std::runtime_error("The GIF could not be encoded.");
    }
  }

 private:
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif_;
};

}  // namespace

Film::Film(const Player& player, const QFont& font)
    : actions_(player.spaces().actions),
      horizon_(player.stage().environment.horizon),
      stepsPerSecond_(player.stepsPerSecond()),
      font_(font),
      palette_(paperPalette()) {
  for (const Playback& lane : player.lanes()) {
    const Contestant& own = player.contestantIn(lane);
    QString title = displayText(own.name);
    if (lane.persistence() != own.persistence) {
      title += QObject::tr(", run at %1").arg(lane.persistence());
    }
    lanes_.push_back(player.replay(lane));
    captions_.push_back({title, own.hue});
  }
}

QByteArray Film::shoot(const RunControl& control) {
  QByteArray bytes;
  {
    GifWriter gif(frameAt(0).size(), bytes);
    bool last = false;
    for (int frame = 0; !last; ++frame) {
      control.poll();
      const double time = stepsPerSecond_ * frame / framesPerSecond;
      const auto step = static_cast<int>(std::ceil(time));
      while (std::ranges::any_of(lanes_,
                                 [&](const Playback& lane) { return lane.ready(step) < step; })) {
        control.poll();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
      }
      const QImage image = frameAt(time);
      last = frame == longestSeconds * framesPerSecond ||
             std::ranges::all_of(lanes_, [&](const Playback& lane) {
               return !lane.canStep() && lane.rollout().steps() <= time;
             });
      gif.add(image, last ? 150 : 100 / framesPerSecond);
    }
  }
  return bytes;
}

QImage Film::frameAt(double time) {
  QImage image(paneSize.width() * static_cast<int>(lanes_.size()), paneSize.height(),
               QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  painter.setFont(font_);
  const int line = painter.fontMetrics().height() + 6;
  QRect pane({}, paneSize);
  for (Playback& lane : lanes_) {
    lane.seek(static_cast<int>(std::ceil(time)));
  }
  for (std::size_t lane = 0; const auto& [title, hue] : captions_) {
    const Playback& playback = lanes_[lane++];
    const QRect picture = pane.adjusted(2, 2, -2, -line - stripHeight);
    painter.setClipRect(picture);
    paintScene(painter, picture, playback.scene(time, lanes_), hue, palette_);
    painter.setClipping(false);
    painter.setPen(Qt::black);
    const QRect caption(picture.left() + 4, picture.bottom(), picture.width() - 8, line);
    const bool over = time >= playback.rollout().steps() && !playback.ending().empty();
    const QString said = over ? title + ": " + displayText(playback.ending()) : title;
    painter.drawText(
        caption, Qt::AlignVCenter,
        painter.fontMetrics().elidedText(said, Qt::ElideRight, caption.width() * 7 / 10));
    painter.drawText(caption, Qt::AlignVCenter | Qt::AlignRight,
                     QObject::tr("Return %1")
                         .arg(displayText(estimateText({playback.rollout().discountedReturn()}))));
    painter.save();
    painter.translate(caption.bottomLeft());
    painter.setFont(captionFont(font_));
    painter.setPen(quietTextColor(palette_));
    paintActionStrip(painter, {caption.width(), stripHeight - 4},
                     {actions_, lanes_, playback, hue, time, horizon_}, palette_);
    painter.restore();
    pane.translate(paneSize.width(), 0);
  }
  painter.end();
  return image;
}

}  // namespace pfqi
