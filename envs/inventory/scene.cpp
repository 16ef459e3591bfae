#include <algorithm>

#include <fmt/format.h>

#include "envs/inventory/warehouse.hpp"

// The picture is a square that stretches to its widget: today's shelves above the last year.

namespace pfqi::inventory {
namespace {

constexpr double left = 0.05;
constexpr double right = 0.95;
constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                            "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

void addShelves(Scene& scene, const Warehouse& warehouse, const Trade& latest) {
  constexpr double floor = 0.53;
  constexpr double pitch = (right - left) / commodities;
  const double perUnit = 0.27 / std::max(150.0, std::ranges::max(warehouse.stocks));
  for (int i = 0; i < commodities; ++i) {
    const double from = left + (i + 0.12) * pitch;
    const double to = from + 0.76 * pitch;
    const double top = floor + perUnit * warehouse.stocks[i];
    const double ordered = i == latest.order.commodity ? perUnit * lot * latest.order.lots : 0;
    const double older = std::max(floor, top - ordered);
    scene.add(Block{{{from, floor}, {to, floor + 0.27}}, {Ink::Scenery, 0.45}});
    scene.add(Block{{{from, floor}, {to, older}}, {Ink::Body, 0.9}});
    scene.add(Block{{{from, older}, {to, top}}, {Ink::Goal}});
    const double needed = floor + perUnit * meanDemand(warehouse.period)[i];
    scene.add(Line{{{from, needed}, {to, needed}}, {Ink::Force}, 1.5});
    const bool isShort = latest.unmet[i] > 0;
    if (isShort) {
      scene.add(Block{{{from, floor - 0.018}, {to, floor - 0.004}}, {Ink::Limit}});
    }
    scene.add(Label{{(from + to) / 2, floor - 0.05},
                    fmt::to_string(i + 1),
                    {isShort ? Ink::Limit : Ink::Guide}});
  }
  scene.add(Label{{0.5, 0.845},
                  fmt::format("{}: {:.0f} of {} in stock", months[warehouse.period / 2],
                              sumOf(warehouse.stocks), capacity),
                  {Ink::Force}});
}

void addYear(Scene& scene, int today, std::span<const Trade> past) {
  constexpr double axis = 0.17;
  constexpr double pitch = (right - left) / periods;
  constexpr double perUnit = 0.001;
  Line demand{{}, {Ink::Force}, 1.2};
  for (const Trade& trade : past) {
    const double x = left + trade.period * pitch;
    const double opacity = trade.period < today ? 1 : 0.3;  // Last year's fade.
    const double ordered = std::min(perUnit * lot * trade.order.lots, 0.18);
    const double unmet = std::min(perUnit * sumOf(trade.unmet), 0.08);
    scene.add(Block{{{x, axis}, {x + 0.85 * pitch, axis + ordered}}, {Ink::Goal, opacity}});
    scene.add(Block{{{x, axis - unmet}, {x + 0.85 * pitch, axis}}, {Ink::Limit, opacity}});
    if (trade.period < today) {
      demand.points.push_back({x + pitch / 2, axis + perUnit * sumOf(trade.demand)});
    }
  }
  scene.add(std::move(demand));
  scene.add(Line{{{left, axis}, {right, axis}}, {Ink::Guide}});
  const double now = left + today * pitch;
  scene.add(Line{{{now, axis - 0.07}, {now, axis + 0.18}}, {Ink::Guide}, 1, Stroke::Dashed});
  for (int month = 1; month < std::ssize(months); month += 3) {
    scene.add(Label{{left + (2 * month + 1) * pitch, 0.05}, months[month], {Ink::Guide}});
  }
  scene.add(Label{{0.18, 0.395}, "orders", {Ink::Goal}});
  scene.add(Label{{0.5, 0.395}, "demand", {Ink::Force}});
  scene.add(Label{{0.82, 0.395}, "unmet", {Ink::Limit}});
}

}  // namespace

Scene draw(const Warehouse& warehouse, std::span<const Trade> past) {
  Scene scene{.view = {{0, 0}, {1, 1}}, .stretches = true};
  addShelves(scene, warehouse, past.empty() ? Trade() : past.back());
  addYear(scene, warehouse.period, past);
  return scene;
}

}  // namespace pfqi::inventory
