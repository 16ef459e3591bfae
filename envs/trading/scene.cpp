#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/prices/session.hpp"
#include "envs/trading/trading.hpp"

namespace pfqi {
namespace {

// The picture is a square that stretches to its widget. From the top: the price, the position and
// the profit.
constexpr Box priceArea{{0.27, 0.53}, {0.96, 0.88}};
constexpr Box profitArea{{0.27, 0.15}, {0.96, 0.33}};
constexpr double positionLevel = 0.47;
constexpr double positionHeight = 0.028;
constexpr std::size_t mostPoints = 240;

/// The values so far, from minute `first` on, scaled to fit an area together with `anchor`.
void addCurve(Scene& scene, const Box& area, std::span<const double> values, std::size_t first,
              std::size_t minutes, double anchor, Paint paint, double leastReach) {
  double reach = leastReach;
  for (const double value : values) {
    reach = std::max(reach, std::abs(value - anchor));
  }
  const auto at = [&](std::size_t index) {
    const double across = static_cast<double>(first + index) / static_cast<double>(minutes - 1);
    return Point{std::lerp(area.low.x, area.high.x, across),
                 std::lerp(area.low.y, area.high.y, 0.5 + 0.5 * (values[index] - anchor) / reach)};
  };
  scene.add(Block{area, {Ink::Scenery, 0.4}});
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(reach))), 0, 9);
  for (const double side : {-1, 1}) {
    scene.add(Label{{area.low.x - 0.015, side > 0 ? area.high.y : area.low.y},
                    fmt::format("{:.{}f}", anchor + side * reach, decimals),
                    {Ink::Guide},
                    {1, side > 0 ? 0.8 : 0.2}});
  }
  const double middle = (area.low.y + area.high.y) / 2;
  scene.add(
      Line{{{area.low.x, middle}, {area.high.x, middle}}, {Ink::Guide, 0.6}, 1, Stroke::Dashed});
  if (!values.empty()) {
    std::vector<Point> points;
    for (std::size_t index = 0; index < values.size(); index += minutes / mostPoints + 1) {
      points.push_back(at(index));
    }
    points.push_back(at(values.size() - 1));
    scene.add(Line{std::move(points), paint, 1});
  }
}

void addPositions(Scene& scene, std::span<const int> positions, std::size_t minutes) {
  const auto xOf = [&](auto at) {
    const auto minute = static_cast<double>(historyMinutes - 1 + (at - positions.begin()));
    return std::lerp(priceArea.low.x, priceArea.high.x, minute / static_cast<double>(minutes - 1));
  };
  scene.add(Block{{{priceArea.low.x, positionLevel - positionHeight},
                   {priceArea.high.x, positionLevel + positionHeight}},
                  {Ink::Scenery, 0.5}});
  for (auto first = positions.begin(); first != positions.end();) {
    const auto end = std::find_if(first, positions.end(), [&](int each) { return each != *first; });
    if (*first != 0) {
      scene.add(
          Block{{{xOf(first), positionLevel}, {xOf(end), positionLevel + *first * positionHeight}},
                {*first > 0 ? Ink::Goal : Ink::Limit}});
    }
    first = end;
  }
}

}  // namespace

Scene drawTrading(const TradingView& view) {
  // Even the scale uses no price that is still to come.
  const auto seen = std::span(view.day.closes).first(historyMinutes + view.positions.size());
  const std::size_t minutes = std::min(view.day.closes.size(), seen.size() * 9 / 8);  // In view.
  const int position = view.positions.empty() ? 0 : view.positions.back();
  const double profit = view.profits.empty() ? 0 : view.profits.back();
  const std::size_t clock = view.sessionStart + seen.size() - 1;

  const double least = std::max(1e-4 * std::abs(seen.front()), 1e-9);

  Scene scene{.view = {{0, 0}, {1, 1}}, .stretches = true};
  addCurve(scene, priceArea, seen, 0, minutes, seen.front(), {Ink::Force}, least);
  addPositions(scene, view.positions, minutes);
  addCurve(scene, profitArea, view.profits, historyMinutes, minutes, 0, {Ink::Body}, least);

  const auto caption = [&](double level, std::string text) {
    scene.add(Label{{0.5, level}, std::move(text), {Ink::Guide}});
  };
  caption(0.93, fmt::format("{}  price {:#.6g}", clockText(static_cast<int>(clock)), seen.back()));
  caption(0.38, fmt::format("{}, profit {:+.5f}",
                            position > 0   ? "long"
                            : position < 0 ? "short"
                                           : "flat",
                            profit));
  scene.add(Label{profitArea.low, clockText(view.sessionStart), {Ink::Guide}, {0, 1}});
  scene.add(Label{{profitArea.high.x, profitArea.low.y},
                  clockText(view.sessionStart + static_cast<int>(minutes) - 1),
                  {Ink::Guide},
                  {1, 1}});
  caption(0.04, view.synthetic ? "Synthetic prices, " + view.day.date : view.day.date);
  return scene;
}

}  // namespace pfqi
