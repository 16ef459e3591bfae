#include "core/export/device_export.hpp"

#include <vector>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/export/source_text.hpp"
#include "core/shrink/shrink_report.hpp"
#include "resources/controllerBlock.hpp"
#include "resources/controllerC.hpp"

namespace pfqi {
namespace {

/// The lines of a block comment.
class Comment {
 public:
  void line(std::string_view text) {
    text_ += text.empty() ? "\n" : fmt::format("   {}\n", commentText(text));
  }
  void paragraph(std::string_view text) {
    const std::string wrapped = wrapText(replaced(text, " ± ", "+/-"), 92);
    for (const std::string_view each : words(wrapped, "\n")) {
      line(each);
    }
    line({});
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

std::string callingText(const DeviceController& controller) {
  const double seconds = controller.spaces.stepSeconds;
  return fmt::format("Call it {}. It {}.",
                     seconds > 0 ? fmt::format("once every {:g} s", seconds)
                                 : "once for each step of the data that it was learned from",
                     controller.persistence == 1
                         ? "decides at every call"
                         : fmt::format("decides once in {} calls, and holds the action in between",
                                       controller.persistence));
}

Comment openingOf(const DeviceController& controller) {
  Comment comment;
  comment.paragraph(controller.origin);
  comment.paragraph(controller.standing);
  comment.paragraph(
      "The teacher is the whole learned policy, which these rules copy, and k' the steps for which "
      "it holds an action. The uniform policy acts at random. What a policy earns is its "
      "discounted sum of rewards. Try this controller "
      "under supervision first, behind the plant's own interlocks.");
  comment.paragraph(callingText(controller));
  comment.line(
      "The inputs, in order, with the range that it accepts, and that in which it was tested:");
  const Spaces& spaces = controller.spaces;
  for (std::size_t value = 0; value < spaces.stateNames.size(); ++value) {
    const Range& range = controller.small.known.ranges()[value];
    const Range& tested = controller.small.tested[value];
    comment.line(fmt::format("  {}: {}, from {} to {} (tested: {:.3g} to {:.3g})", value,
                             spaces.stateNames[value], static_cast<float>(range.low),
                             static_cast<float>(range.high), tested.low, tested.high));
  }
  if (!controller.derived.empty()) {
    comment.line(lowerCase(controller.derived).find("prev") == std::string::npos
                     ? "The caller works these out:"
                     : "The caller works these out, where prev(x) is x at the call before:");
    for (const std::string_view formula : words(controller.derived, ";\n")) {
      comment.line(fmt::format("  {}", trimmed(formula)));
    }
  }
  comment.line({});
  const std::vector<std::string>& controls = spaces.actions.controlNames();
  comment.line(controls.empty() ? "The actions:"
                                : fmt::format("The actions, as {}:", fmt::join(controls, ", ")));
  for (Action action = 0; action < spaces.actions.size(); ++action) {
    comment.line(fmt::format("  {}: {}", action, spaces.actions.fullLabel(action)));
  }
  return comment;
}

Fields commonFields(const DeviceController& controller) {
  return {{"persistence", fmt::to_string(controller.persistence)},
          {"stateSize", fmt::to_string(controller.spaces.stateNames.size())},
          {"actionCount", fmt::to_string(controller.spaces.actions.size())}};
}

std::string floatsText(const std::vector<double>& values) {
  std::vector<std::string> literals;
  literals.reserve(values.size());
  for (const double value : values) {
    literals.push_back(realLiteral(value) + 'f');
  }
  return fmt::format("{{{}}}", fmt::join(literals, ", "));
}

/// A prefix keeps it from being a keyword, or the same as another.
std::string prefixedName(std::string_view prefix, std::string_view text) {
  constexpr std::size_t longest = 32;  // That some PLCs tell apart.
  return identifierOf(identifierOf(fmt::format("{}_{}", prefix, text)).substr(0, longest));
}

std::vector<std::string> numberedNames(std::string_view prefix,
                                       std::span<const std::string> texts) {
  std::vector<std::string> names;
  for (const std::string& text : texts) {
    names.push_back(prefixedName(fmt::format("{}{}", prefix, names.size()), text));
  }
  return names;
}

/// The tree as nested IFs.
struct Decision {
  const DeviceController& controller;
  std::span<const std::string> inputs;
  std::span<const std::string> outputs;

  [[nodiscard]] std::string textFrom(int position, std::size_t indent) const {
    const RuleTree::Node& node = controller.small.tree->nodes()[position];
    const std::string margin(indent, ' ');
    if (!node.isLeaf()) {
      return fmt::format("{0}IF {1} < {2} THEN\n{3}{0}ELSE\n{4}{0}END_IF;\n", margin,
                         inputs[node.variable], realLiteral(node.threshold),
                         textFrom(node.below, indent + 2), textFrom(node.otherwise, indent + 2));
    }
    const ActionSet& actions = controller.spaces.actions;
    std::string text = fmt::format("{}choice := {};", margin, node.action());
    for (std::size_t control = 0; control < outputs.size(); ++control) {
      text += fmt::format(" {} := {};", outputs[control],
                          realLiteral(actions.controls(node.action())[control]));
    }
    return text + (actions.numeric()
                       ? "\n"
                       : fmt::format(" (* {} *)\n", commentText(actions.label(node.action()))));
  }
};

}  // namespace

void writeC(const DeviceController& controller, std::string_view name, std::ostream& out) {
  Fields fields = commonFields(controller);
  const std::string plain = identifierOf(name);
  fields["name"] = plain.empty() || plain.front() <= '9' ? identifierOf("pfqi_" + plain) : plain;

  Comment comment = openingOf(controller);
  comment.line({});
  comment.line("The rules, the most used first:");
  for (const RuleText& rule : rulesOf(controller.spaces, controller.small)) {
    comment.line("  " + rule.text);
  }
  fields["opening"] = comment.text();

  fields["inputs"] = fmt::format(
      "  {}_{}", fields["name"],
      fmt::join(numberedNames("in", controller.spaces.stateNames), ",\n  " + fields["name"] + '_'));

  const ActionSet& actions = controller.spaces.actions;
  fields["controlCount"] = fmt::to_string(actions.levels().size());
  for (Action action = 0; action < actions.size(); ++action) {
    fields["controls"] += fmt::format("  {},\n", floatsText(actions.controls(action)));
  }
  for (const auto& [low, high] : controller.small.known.ranges()) {
    fields["ranges"] += fmt::format("  {},\n", floatsText({low, high}));
  }

  const std::vector<RuleTree::Node>& nodes = controller.small.tree->nodes();
  std::vector<int> links;
  links.reserve(nodes.size());
  for (int splits = 0; const RuleTree::Node& node : nodes) {
    links.push_back(node.isLeaf() ? -1 - node.action() : splits++);
  }
  std::string splits;
  for (const RuleTree::Node& node : nodes) {
    if (!node.isLeaf()) {
      splits += fmt::format("  {{{}f, {}, {}, {}}},\n", realLiteral(node.threshold),
                            links[node.below], links[node.otherwise], node.variable);
    }
  }
  // C has no empty arrays.
  fields["splits"] =
      splits.empty() ? fmt::format("  {{0.0f, {0}, {0}, 0}},\n", links.front()) : splits;
  fillForm(resources::controllerC, fields, out);
}

void writeStructuredText(const DeviceController& controller, std::string_view name,
                         std::ostream& out) {
  const Spaces& spaces = controller.spaces;
  std::vector<std::string> controls = spaces.actions.controlNames();
  controls.resize(spaces.actions.numeric() ? spaces.actions.levels().size() : 0);
  const std::vector<std::string> inputs = numberedNames("in", spaces.stateNames);
  const std::vector<std::string> outputs = numberedNames("out", controls);

  Fields fields = commonFields(controller);
  fields["name"] = prefixedName("PFQI", name);
  fields["opening"] = openingOf(controller).text();
  fields["decision"] = Decision{controller, inputs, outputs}.textFrom(0, 4);
  std::vector<std::string> tests;
  for (std::size_t value = 0; value < inputs.size(); ++value) {
    const Range& range = controller.small.known.ranges()[value];
    fields["inputs"] += fmt::format("  {} : REAL;\n", inputs[value]);
    tests.push_back(fmt::format("({0} >= {1}) AND ({0} <= {2})", inputs[value],
                                realLiteral(range.low), realLiteral(range.high)));
  }
  fields["known"] = fmt::to_string(fmt::join(tests, " AND\n  "));
  fields["outputs"] = "";
  for (const std::string& output : outputs) {
    fields["outputs"] += fmt::format("  {} : REAL;\n", output);
  }
  fillForm(resources::controllerBlock, fields, out);
}

}  // namespace pfqi
