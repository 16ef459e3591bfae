#include "core/shrink/shrink_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/results/advice_text.hpp"
#include "core/results/number_text.hpp"

namespace pfqi {
namespace {

std::string flashText(const SmallController& small) {
  return fmt::format(
      "{:.1f} kB",
      static_cast<double>(flashBytes(*small.tree, small.known.ranges().size())) / 1000);
}

std::string percentText(double share) {
  return fmt::format("{:.1f}%", std::abs(share) < 0.0005 ? 0 : 100 * share);
}

std::string rulesText(const RuleTree& tree) {
  return counted(tree.leaves(), "rule");
}

/// A path's tests on one variable, as one.
std::string conditionText(const std::string& name, const Range& range) {
  const auto low = static_cast<float>(range.low);
  const auto high = static_cast<float>(range.high);
  return std::isinf(low)    ? fmt::format("{} < {}", name, high)
         : std::isinf(high) ? fmt::format("{} >= {}", name, low)
                            : fmt::format("{} <= {} < {}", low, name, high);
}

std::string ruleText(const Spaces& spaces, const RuleTree::Box& box, Action action) {
  std::vector<std::string> conditions;
  conditions.reserve(box.size());
  for (const auto& [variable, range] : box) {
    conditions.push_back(conditionText(spaces.stateNames[variable], range));
  }
  const ActionSet& actions = spaces.actions;
  const std::string label = actions.fullLabel(action);
  const bool named = actions.numeric() && actions.controlNames().size() == 1;
  const bool bare = label.find_first_not_of("0123456789+-.,[] ") == std::string::npos;
  return oneLine(fmt::format("{}{}: {}{}", box.empty() ? "always" : "if ",
                             fmt::join(conditions, " and "),
                             named  ? actions.controlNames().front() + " = "
                             : bare ? "action "
                                    : "",
                             label));
}

/// The share that it gives up of its teacher's lead over the rival, if there is such a lead.
std::optional<double> lossOverRival(const Shrinking& shrinking, const SmallController& small) {
  if (!shrinking.rival) {
    return std::nullopt;
  }
  const double taught = shrinking.teacher.value().mean;
  const double lead = taught - shrinking.rival->earned.mean;
  return lead > 0 ? std::optional((taught - small.earned.value().mean) / lead) : std::nullopt;
}

std::string limitsText(const Spaces& spaces, const SmallController& small) {
  const auto namesOf = [&](const std::vector<std::size_t>& values) {
    std::vector<std::string> names(values.size());
    std::ranges::transform(values, names.begin(),
                           [&](std::size_t value) { return spaces.stateNames[value]; });
    return listed(names, 8);
  };
  std::string drift;
  if (!small.drifting.empty()) {
    drift = fmt::format(
        "In the twin, {} drifts beyond the log, where the plant may behave otherwise. No rule "
        "reads that, so the known range is widened to take it in: check it against a safe limit "
        "yourself. ",
        namesOf(small.drifting));
  }
  return fmt::format("{}It calls for your fallback in {} of its steps{}.", drift,
                     percentText(small.shareUnknown),
                     small.escaping.empty() ? "" : ", for the range of " + namesOf(small.escaping));
}

/// The copy of one that acted at random would only repeat the uniform policy's figures.
bool improvesOnController(const Shrinking& shrinking) {
  const auto& rival = shrinking.rival;
  if (!rival || rival->baseline.kind != Baseline::Kind::Controller) {
    return false;
  }
  const double taught = shrinking.teacher.value().mean;
  const double gain = taught - rival->earned.mean;
  return gain > 0 && gain < 0.9 * (taught - shrinking.uniform.value().mean);
}

}  // namespace

std::size_t flashBytes(const RuleTree& tree, std::size_t stateSize) {
  constexpr std::size_t code = 600;
  constexpr std::size_t split = 9;
  return code + split * std::max(1, tree.leaves() - 1) + 2 * sizeof(float) * stateSize;
}

std::vector<RuleText> rulesOf(const Spaces& spaces, const SmallController& small) {
  const std::vector<RuleTree::Node>& nodes = small.tree->nodes();
  const std::vector<RuleTree::Box> boxes = small.tree->boxes();
  std::vector<RuleText> rules;
  for (std::size_t position = 0; position < nodes.size(); ++position) {
    if (const RuleTree::Node& node = nodes[position]; node.isLeaf()) {
      rules.push_back({ruleText(spaces, boxes[position], node.action()) +
                           (small.usage[position] > 0 ? "" : " (untested)"),
                       small.usage[position]});
    }
  }
  std::ranges::stable_sort(rules, std::greater(), &RuleText::usage);
  return rules;
}

std::string evidenceText(const Spaces& spaces, const Shrinking& shrinking, std::size_t size) {
  const SmallController& small = shrinking.sizes[size];
  const std::string rules = rulesText(*small.tree);
  if (!small.earned) {
    return fmt::format(
        "The tree of {} is unchecked: nothing can play it. By its teacher's own estimates on the "
        "log, it gives up {} of the lead over the uniform policy.",
        rules, percentText(small.loss));
  }
  const auto& rival = shrinking.rival;
  std::string text = fmt::format(
      "On new episodes in the {}, the tree of {} earns {}, against {} for its teacher{} and {} for "
      "the uniform policy. ",
      nameOf(shrinking.judge), rules, estimateText(*small.earned),
      estimateText(shrinking.teacher.value()),
      rival ? fmt::format(", {} for {}", estimateText(rival->earned), mention(rival->baseline))
            : "",
      estimateText(shrinking.uniform.value()));
  text += small.loss > 0
              ? fmt::format("So it gives up {} of the teacher's lead over the uniform policy",
                            percentText(small.loss))
              : "So it gives up nothing";
  if (!small.keepsAhead) {
    text += fmt::format(", and is worse than {}", mention(rival.value().baseline));
  } else if (const std::optional<double> loss = lossOverRival(shrinking, small); loss > 0) {
    text += fmt::format(", and {} of its gain over {}", percentText(*loss),
                        mention(rival.value().baseline));
  }
  text += small.endures ? "." : ". But in episodes ten times as long, it falls behind a baseline.";
  return fmt::format("{} It switches to another action at {:.0f}% of its decisions. {}", text,
                     100 * small.shareChanging, limitsText(spaces, small));
}

std::string standingText(const Shrinking& shrinking, std::size_t size) {
  const SmallController& small = shrinking.sizes[size];
  if (shrinking.advised.value_or(size) == size) {
    return shrinkHeadline(shrinking) + ' ';
  }
  if (!small.earned) {
    return "";
  }
  return !small.isGoodEnough()      ? "Not good enough to stand in for the policy. "
         : size > shrinking.advised ? "Good enough, but larger than it need be. "
         : small.isSeldomLost()
             ? "It earns enough in the twin, but so far from the log a closer copy is safer. "
             : "It earns enough, but would often need your fallback. ";
}

std::string shrinkHeadline(const Shrinking& shrinking) {
  if (!shrinking.advised) {
    return "No small tree is good enough.";
  }
  const SmallController& small = shrinking.sizes[*shrinking.advised];
  return fmt::format("{}{} may stand in for the policy, in {} of flash{}.",
                     shrinking.teacher ? "" : "Unchecked: ", rulesText(*small.tree),
                     flashText(small),
                     small.isSeldomLost() ? "" : ", but would often need your fallback");
}

TextTable sizeTable(const Shrinking& shrinking) {
  TextTable table{{{"Rules", "The leaves of the tree."},
                   {"Flash", "About what the C controller takes on an 8-bit AVR, with its code."},
                   {"Lead lost",
                    "The share that it loses of its teacher's lead over the uniform policy. Under "
                    "2% is good enough, unless it then fails: it falls behind a baseline in "
                    "episodes ten times as long."}}};
  const bool againstController = improvesOnController(shrinking);
  if (againstController) {
    table.columns.push_back(
        {"Gain lost", "The share that it loses of its teacher's gain over the logged controller."});
  }
  for (const SmallController& small : shrinking.sizes) {
    const bool advised = shrinking.advised == table.rows.size();
    table.rows.push_back(
        {{fmt::to_string(small.tree->leaves()), advised},
         {flashText(small), advised},
         {percentText(std::max(small.loss, 0.0)) + (small.endures ? "" : ", then fails"),
          advised}});
    if (againstController) {
      table.rows.back().push_back(
          {percentText(std::max(lossOverRival(shrinking, small).value(), 0.0)), advised});
    }
  }
  return table;
}

Figure sizeFigure(const Shrinking& shrinking) {
  const bool inTwin = shrinking.judge == JudgeKind::Twin;
  Figure figure{.key = "size",
                .title = shrinking.teacher ? "Return against size" : "Estimated lead against size",
                .help =
                    "The smallest tree that gives up under 2% of its teacher's lead over the "
                    "uniform policy is advised.",
                .xTitle = "Rules",
                .yTitle = inTwin              ? "Return in the twin"
                          : shrinking.teacher ? "Return"
                                              : "Share of the teacher's lead",
                .discrete = true};
  Curve trees{"Small tree", firstStudyHue};
  Curve teacher{.name = "Its teacher", .hue = secondStudyHue, .dash = 1};
  for (const SmallController& small : shrinking.sizes) {
    const double leaves = small.tree->leaves();
    trees.points.push_back({.x = leaves, .value = small.earned.value_or(Estimate{1 - small.loss})});
    teacher.points.push_back(
        {.x = leaves, .value = {shrinking.teacher.value_or(Estimate{1}).mean}});
  }
  if (shrinking.advised) {
    figure.advised = trees.points[*shrinking.advised];
  }
  figure.curves = {std::move(trees), std::move(teacher)};
  if (shrinking.uniform) {
    figure.levels = {{Baseline(), *shrinking.uniform}};
  }
  if (shrinking.rival) {
    figure.levels.push_back(*shrinking.rival);
  }
  return figure;
}

}  // namespace pfqi
