#include <algorithm>
#include <array>

#include "core/results/figure.hpp"

namespace pfqi {
namespace {

struct Row {
  std::string_view task;
  RegressorKind regressor;
  std::array<double, 7> returns;  ///< At k = 1, 2, 4 .. 64.
};

/// Tables 1 and 3 of Metelli et al. (2020).
constexpr std::array published{
    Row{"cartpole", RegressorKind::ExtraTrees, {169.9, 176.5, 239.5, 10.0, 9.8, 9.8, 9.8}},
    Row{"mountain-car",
        RegressorKind::ExtraTrees,
        {-111.1, -103.6, -97.2, -93.6, -94.4, -92.4, -136.7}},
    Row{"pendulum",
        RegressorKind::ExtraTrees,
        {-116.7, -113.1, -153.8, -283.1, -338.9, -364.3, -377.2}},
    Row{"acrobot",
        RegressorKind::ExtraTrees,
        {-89.2, -82.5, -83.4, -122.8, -266.2, -287.3, -286.7}},
    Row{"lunar-lander",
        RegressorKind::ExtraTrees,
        {-165.8, -12.8, 1.2, 2.0, -44.1, -122.8, -121.2}},
    Row{"swimmer", RegressorKind::ExtraTrees, {21.3, 25.2, 25.0, 24.0, 22.4, 12.8, 14.0}},
    Row{"hopper", RegressorKind::ExtraTrees, {58.6, 61.9, 62.2, 59.7, 60.8, 66.7, 73.4}},
    Row{"walker2d", RegressorKind::ExtraTrees, {61.6, 37.6, 62.7, 80.8, 102.1, 91.5, 97.2}},
    Row{"cartpole", RegressorKind::Network, {95.6, 123.6, 121.4, 10.0, 9.7, 9.8, 9.8}},
    Row{"lunar-lander", RegressorKind::Network, {-24.3, -5.3, -5.9, 5.0, -45.7, -189.0, -169.7}},
    Row{"acrobot", RegressorKind::Network, {-100.6, -95.4, -137.2, -164.9, -269.4, -288.4, -288.4}},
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
  for (const double earned : row->returns) {
    theirs.points.push_back({static_cast<double>(1 << theirs.points.size()), {earned}});
  }
  if (ours.points.empty()) {
    return std::nullopt;
  }
  return Figure{.key = "published",
                .title = "Return beside the published one",
                .help =
                    "The returns of Metelli et al. (2020) are means of 20 runs, at the settings of "
                    "the Paper preset. The manual's Reproduction page says where ours differ.",
                .xTitle = "Persistence k",
                .yTitle = "Return",
                .discrete = true,
                .curves = {std::move(ours), std::move(theirs)}};
}

}  // namespace pfqi
