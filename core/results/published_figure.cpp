#include <algorithm>
#include <array>

#include "core/results/figure.hpp"

namespace pfqi {
namespace {

struct Row {
  std::string_view task;
  RegressorKind regressor;
  std::array<double, 7> returns;  ///< At k = 1, 2, 4 .. 64.
  std::array<double, 7> deviations;
};

/// Tables 1 and 3 of Metelli et al. (2020).
constexpr std::array published{
    Row{"cartpole",
        RegressorKind::ExtraTrees,
        {169.9, 176.5, 239.5, 10.0, 9.8, 9.8, 9.8},
        {5.8, 5.0, 4.4, 0.0, 0.0, 0.0, 0.0}},
    Row{"mountain-car",
        RegressorKind::ExtraTrees,
        {-111.1, -103.6, -97.2, -93.6, -94.4, -92.4, -136.7},
        {1.5, 1.6, 2.0, 2.1, 1.8, 1.5, 0.9}},
    Row{"pendulum",
        RegressorKind::ExtraTrees,
        {-116.7, -113.1, -153.8, -283.1, -338.9, -364.3, -377.2},
        {16.7, 16.3, 23.0, 18.0, 16.3, 22.1, 21.7}},
    Row{"acrobot",
        RegressorKind::ExtraTrees,
        {-89.2, -82.5, -83.4, -122.8, -266.2, -287.3, -286.7},
        {1.1, 1.7, 1.3, 1.3, 1.9, 0.3, 0.6}},
    Row{"lunar-lander",
        RegressorKind::ExtraTrees,
        {-165.8, -12.8, 1.2, 2.0, -44.1, -122.8, -121.2},
        {50.4, 4.7, 3.6, 3.4, 6.9, 10.5, 8.6}},
    Row{"swimmer",
        RegressorKind::ExtraTrees,
        {21.3, 25.2, 25.0, 24.0, 22.4, 12.8, 14.0},
        {1.1, 0.8, 0.5, 0.3, 0.3, 1.2, 0.2}},
    Row{"hopper",
        RegressorKind::ExtraTrees,
        {58.6, 61.9, 62.2, 59.7, 60.8, 66.7, 73.4},
        {4.8, 4.2, 1.7, 3.1, 1.0, 2.7, 1.2}},
    Row{"walker2d",
        RegressorKind::ExtraTrees,
        {61.6, 37.6, 62.7, 80.8, 102.1, 91.5, 97.2},
        {5.5, 4.0, 18.2, 6.6, 19.3, 13.0, 17.6}},
    Row{"cartpole",
        RegressorKind::Network,
        {95.6, 123.6, 121.4, 10.0, 9.7, 9.8, 9.8},
        {21.8, 14.4, 5.9, 0.1, 0.0, 0.1, 0.0}},
    Row{"lunar-lander",
        RegressorKind::Network,
        {-24.3, -5.3, -5.9, 5.0, -45.7, -189.0, -169.7},
        {8.8, 10.4, 7.4, 14.0, 9.2, 12.0, 33.1}},
    Row{"acrobot",
        RegressorKind::Network,
        {-100.6, -95.4, -137.2, -164.9, -269.4, -288.4, -288.4},
        {7.1, 8.5, 34.0, 30.9, 8.6, 0.0, 0.0}},
};

}  // namespace

std::optional<Figure> publishedFigure(const Problem& problem, const Summary& summary) {
  const Experiment& experiment = problem.experiment;
  const auto* row = std::ranges::find_if(published, [&](const Row& each) {
    return each.task == experiment.task && each.regressor == experiment.learning.regressor;
  });
  if (row == published.end() || experiment.timing != problem.subject.preset(Preset::Paper).timing) {
    return std::nullopt;
  }
  Curve ours{"This experiment", firstStudyHue};
  for (std::size_t index = 0; index < summary.arms.size(); ++index) {
    const Arm& arm = problem.arms[index];
    if (const auto& earned = summary.arms[index].values[Metric::ExpectedReturn];
        earned && arm.variant == mainVariant(experiment)) {
      ours.points.push_back({static_cast<double>(arm.persistence), *earned});
    }
  }
  Curve theirs{.name = "Published", .hue = secondStudyHue, .dash = 1};
  for (std::size_t power = 0; power < row->returns.size(); ++power) {
    theirs.points.push_back(
        {static_cast<double>(1 << power), {row->returns[power], row->deviations[power]}});
  }
  if (ours.points.empty()) {
    return std::nullopt;
  }
  return Figure{.key = "published",
                .title = "Return beside the published one",
                .help =
                    "The returns of Metelli et al. (2020) are at the settings of the Paper preset. "
                    "They give a standard deviation after each, and we a 95% interval. The "
                    "manual's Reproduction page says where ours differ.",
                .xTitle = "Persistence k",
                .yTitle = "Return",
                .discrete = true,
                .curves = {std::move(ours), std::move(theirs)}};
}

}  // namespace pfqi
