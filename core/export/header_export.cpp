#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/export/exported_policy.hpp"
#include "core/export/source_text.hpp"
#include "resources/policyForest.hpp"
#include "resources/policyHeader.hpp"
#include "resources/policyNetwork.hpp"

namespace pfqi {
namespace {

/// Octal escapes leave nothing that a compiler could take for anything but text.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const bool harmless = isPlain(letter) || std::string_view(" _-+.,;:=[]()*/`").find(letter) !=
                                                 std::string_view::npos;
    quoted += harmless ? std::string{letter}
                       : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return quoted + '"';
}

/// The inside of an array's braces.
class List {
 public:
  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    constexpr std::size_t lineLength = 84;
    if (text_.size() - lineStart_ > lineLength) {
      lineStart_ = text_.size();
      text_ += '\n';
    }
    fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
    text_ += ',';
  }

  [[nodiscard]] std::string text() && { return std::move(text_); }

 private:
  std::string text_;
  std::size_t lineStart_ = 0;
};

void addForests(const ForestQ& q, Fields& fields) {
  List links;
  List numbers;
  List roots;
  List forests;
  std::size_t nodeCount = 0;
  std::size_t treeCount = 0;
  for (const Forest& forest : q.forests()) {
    forests.add("{}", std::exchange(treeCount, treeCount + forest.size()));
    for (const Tree& tree : forest) {
      roots.add("{}", std::exchange(nodeCount, nodeCount + tree.shape->size()));
      for (NodeIndex index = 0; index < tree.shape->size(); ++index) {
        const Node node = (*tree.shape)[index];
        const bool leaf = node.isLeaf(index);
        links.add("{}", leaf ? 0 : node.left() << 8 | node.feature());
        numbers.add("{:#}f", leaf ? tree.leafValues[node.leafIndex()] : fromKey(node.threshold()));
      }
    }
  }
  forests.add("{}", treeCount);
  fields["links"] = std::move(links).text();
  fields["numbers"] = std::move(numbers).text();
  fields["roots"] = std::move(roots).text();
  fields["forests"] = std::move(forests).text();
  fields["offset"] = fmt::format("{:#}", q.scale().offset);
  fields["scale"] = fmt::format("{:#}", q.scale().scale);
}

void addLayers(const NetworkQ& q, Fields& fields) {
  const auto listOf = [](const std::vector<double>& numbers) {
    List list;
    for (const double number : numbers) {
      list.add("{:#}", number);
    }
    return std::move(list).text();
  };
  for (int index = 0; const Layer& layer : q.layers()) {
    fields[fmt::format("weights{}", index)] = listOf(layer.weights);
    fields[fmt::format("bias{}", index++)] = listOf(layer.bias);
  }
  List tried;
  for (const bool each : q.tried()) {
    tried.add("{}", each);
  }
  fields["tried"] = std::move(tried).text();
  fields["units"] = fmt::to_string(q.layers().front().bias.size());
}

void addLists(const ExportedPolicy& policy, Fields& fields) {
  List names;
  List origin;
  List lowest;
  List highest;
  for (std::size_t value = 0; value < policy.stateNames.size(); ++value) {
    names.add("{}", literal(policy.stateNames[value]));
    origin.add("{:#}", policy.map().origin()[value]);
    lowest.add("{:#}", policy.known[value].low);
    highest.add("{:#}", policy.known[value].high);
  }
  List labels;
  List controls;
  for (Action action = 0; action < policy.actions().size(); ++action) {
    labels.add("{}", literal(policy.actions().fullLabel(action)));
    controls.add("{{{:#}}}", fmt::join(policy.actions().controls(action), ","));
  }
  fields["stateNames"] = std::move(names).text();
  fields["origin"] = std::move(origin).text();
  fields["lowest"] = std::move(lowest).text();
  fields["highest"] = std::move(highest).text();
  fields["actionLabels"] = std::move(labels).text();
  fields["controls"] = std::move(controls).text();
}

}  // namespace

void writeHeader(const ExportedPolicy& policy, std::string_view name, std::ostream& out) {
  Fields fields{{"name", std::string(name)},
                {"persistence", fmt::to_string(policy.persistence)},
                {"learnedAt", fmt::to_string(policy.learnedAt)},
                {"standing", policy.standing},
                {"stepSeconds", fmt::to_string(policy.stepSeconds)},
                {"derived", literal(policy.derived)},
                {"gamma", fmt::to_string(policy.gamma)},
                {"iteration", fmt::to_string(policy.iteration)},
                {"stateSize", fmt::to_string(policy.stateNames.size())},
                {"actionCount", fmt::to_string(policy.actions().size())},
                {"controlCount", fmt::to_string(policy.actions().levels().size())},
                {"joint", fmt::to_string(policy.map().joint())}};
  std::ranges::replace_if(fields["name"], std::not_fn(isPlain), '_');
  addLists(policy, fields);
  policy.forest ? addForests(*policy.forest, fields) : addLayers(*policy.network, fields);

  fillForm(replaced(resources::policyHeader, "$regressor$",
                    policy.forest ? resources::policyForest : resources::policyNetwork),
           fields, out);
}

std::size_t estimateHeaderBytes(const ExportedPolicy& policy) {
  return 17 * policy.nodeCount();
}

}  // namespace pfqi
