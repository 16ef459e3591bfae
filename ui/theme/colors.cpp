#include "ui/theme/colors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/results/figure.hpp"

namespace pfqi {
namespace {

struct Shades {
  QRgb onLight;
  QRgb onDark;
};

// Okabe and Ito's colour-blind-safe hues first, then three after Paul Tol's, each with its
// lightness set to stand out from the background.
constexpr std::array<Shades, 9> armShades{{
    {0x0072b2, 0x3d9be0},  // blue
    {0xc98500, 0xf0b030},  // orange
    {0x009e73, 0x1fbf92},  // green
    {0xc8659f, 0xe08fbe},  // pink
    {0xc44500, 0xee6a28},  // vermilion
    {0x3f9fd8, 0xa5dcff},  // sky
    {0x332288, 0x8f7dff},  // indigo
    {0x882255, 0xcc5577},  // wine
    {0x55552a, 0xf0ec9a},  // olive
}};

}  // namespace

bool isDark(const QPalette& palette) {
  return palette.color(QPalette::Window).lightness() <
         palette.color(QPalette::WindowText).lightness();
}

QColor hueColor(int hue, const QPalette& palette) {
  const bool dark = isDark(palette);
  if (hue < 0) {
    return {dark ? 0xc4c9d0U : 0x4d5259U};
  }
  if (hue >= firstOrderedHue) {
    // Without the end that would be lost on the background.
    return heatColor((dark ? 0.25 : 0) + (dark ? 0.0075 : 0.0085) * (hue - firstOrderedHue));
  }
  if (hue < std::ssize(armShades)) {
    return {dark ? armShades[hue].onDark : armShades[hue].onLight};
  }
  // Steps of the golden angle keep neighbours apart, and a hue does not come round again.
  const bool odd = hue % 2 == 1;
  return QColor::fromHsl(hue * 137 % 360, 140, (dark ? 150 : 75) + (odd ? 25 : 0)).toRgb();
}

QPen curvePen(int hue, int dash, const QPalette& palette) {
  // In widths of the line: a stroke, a gap, and so on.
  static const std::array<QList<qreal>, 8> patterns{
      {{5, 2}, {2, 1}, {4, 2, 1, 2}, {9, 3}, {4, 2, 1, 2, 1, 2}, {2, 5}, {9, 2, 2, 2}, {1, 2}}};
  QPen pen(hueColor(hue, palette), 1.8, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
  if (dash > 0) {
    pen.setDashPattern(patterns.at((dash - 1) % patterns.size()));
  }
  return pen;
}

// Five stops of van der Walt and Smith's viridis.
QColor heatColor(double share) {
  constexpr std::array<QRgb, 5> stops{0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};
  const double place = std::isnan(share) ? 2 : 4 * std::clamp(share, 0.0, 1.0);
  const int below = std::min(static_cast<int>(place), 3);
  return mix(stops[below], stops[below + 1], place - below);
}

QColor mix(const QColor& from, const QColor& to, double share) {
  const auto between = [share](float a, float b) {
    return std::lerp(a, b, static_cast<float>(share));
  };
  return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                          between(from.blueF(), to.blueF()));
}

QColor quietTextColor(const QPalette& palette) {
  return mix(palette.color(QPalette::WindowText), palette.color(QPalette::Window), 0.33);
}

}  // namespace pfqi
