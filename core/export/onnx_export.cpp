#include <array>
#include <limits>

#include <fmt/format.h>
#include <onnx/onnx_pb.h>

#include "core/base/input_error.hpp"
#include "core/base/json_text.hpp"
#include "core/base/memory.hpp"
#include "core/export/exported_policy.hpp"

namespace pfqi {
namespace {

using Type = onnx::TensorProto;
using Attribute = onnx::AttributeProto;
using Dims = std::vector<std::int64_t>;

constexpr double infinity = std::numeric_limits<double>::infinity();

Attribute& addAttribute(onnx::NodeProto& node, const char* name, Attribute::AttributeType type) {
  Attribute& attribute = *node.add_attribute();
  attribute.set_name(name);
  attribute.set_type(type);
  return attribute;
}

/// Builds a graph in which each step works on what the one before gave.
class Chain {
 public:
  Chain(onnx::GraphProto& graph, std::string input) : graph_(graph), latest_(std::move(input)) {}

  onnx::NodeProto& apply(const char* operation, std::string output = {}) {
    onnx::NodeProto& node = *graph_.add_node();
    node.set_op_type(operation);
    node.add_input(latest_);
    latest_ = output.empty() ? fmt::format("step{}", graph_.node_size()) : std::move(output);
    node.add_output(latest_);
    return node;
  }

  void cast(Type::DataType type) { addAttribute(apply("Cast"), "to", Attribute::INT).set_i(type); }

  void applyWith(const char* operation, const std::vector<double>& values, const Dims& shape,
                 std::string output = {}) {
    addConstant(apply(operation, std::move(output)), Type::DOUBLE, shape)
        .mutable_double_data()
        ->Add(values.begin(), values.end());
  }

  void applyWith(const char* operation, const Dims& values) {
    addConstant(apply(operation), Type::INT64, {std::ssize(values)})
        .mutable_int64_data()
        ->Add(values.begin(), values.end());
  }

 private:
  onnx::TensorProto& addConstant(onnx::NodeProto& user, Type::DataType type, const Dims& shape) {
    onnx::TensorProto& tensor = *graph_.add_initializer();
    tensor.set_name(fmt::format("constant{}", graph_.node_size()));
    tensor.set_data_type(type);
    tensor.mutable_dims()->Add(shape.begin(), shape.end());
    user.add_input(tensor.name());
    return tensor;
  }

  onnx::GraphProto& graph_;
  std::string latest_;
};

void describeForests(onnx::NodeProto& node, const ForestQ& q) {
  node.set_domain("ai.onnx.ml");
  addAttribute(node, "n_targets", Attribute::INT).set_i(std::ssize(q.forests()));
  const auto integers = [&](const char* name) -> Attribute& {
    return addAttribute(node, name, Attribute::INTS);
  };
  Attribute& trees = integers("nodes_treeids");
  Attribute& ids = integers("nodes_nodeids");
  Attribute& features = integers("nodes_featureids");
  Attribute& lefts = integers("nodes_truenodeids");
  Attribute& rights = integers("nodes_falsenodeids");
  Attribute& modes = addAttribute(node, "nodes_modes", Attribute::STRINGS);
  Attribute& thresholds = addAttribute(node, "nodes_values", Attribute::FLOATS);
  Attribute& leafTrees = integers("target_treeids");
  Attribute& leafIds = integers("target_nodeids");
  Attribute& leafTargets = integers("target_ids");
  Attribute& leafValues = addAttribute(node, "target_weights", Attribute::FLOATS);

  std::int64_t treeId = 0;
  const auto addTree = [&](const Tree& tree, std::int64_t target) {
    for (NodeIndex index = 0; index < tree.shape->size(); ++index) {
      const Node each = (*tree.shape)[index];
      const bool leaf = each.isLeaf(index);
      trees.add_ints(treeId);
      ids.add_ints(index);
      features.add_ints(static_cast<std::int64_t>(each.feature()));
      lefts.add_ints(leaf ? 0 : each.left());
      rights.add_ints(leaf ? 0 : each.left() + 1);
      modes.add_strings(leaf ? "LEAF" : "BRANCH_LEQ");
      thresholds.add_floats(leaf ? 0 : fromKey(each.threshold()));
      if (leaf) {
        leafTrees.add_ints(treeId);
        leafIds.add_ints(index);
        leafTargets.add_ints(target);
        leafValues.add_floats(tree.leafValues[each.leafIndex()]);
      }
    }
    ++treeId;
  };
  for (std::int64_t target = 0; target < std::ssize(q.forests()); ++target) {
    for (const Tree& tree : q.forests()[target]) {
      addTree(tree, target);
    }
  }
}

/// From [N, state] to [N * actions, state + controls].
void tileOverActions(Chain& chain, const FeatureMap& map) {
  const auto stateSize = std::ssize(map.origin());
  const auto features = static_cast<std::int64_t>(map.features());
  std::vector<double> controls;
  for (Action action = 0; action < map.actions().size(); ++action) {
    controls.resize(controls.size() + stateSize);
    std::ranges::copy(map.actions().controls(action), std::back_inserter(controls));
  }
  chain.applyWith("Pad", {0, 0, 0, features - stateSize});
  chain.applyWith("Reshape", {-1, 1, features});
  chain.applyWith("Add", controls, {map.actions().size(), features});
  chain.applyWith("Reshape", {-1, features});
}

/// A batch of any size, of rows of `width`, or of single values for 0.
void declare(onnx::ValueInfoProto& value, const char* name, Type::DataType type,
             std::int64_t width) {
  value.set_name(name);
  auto& tensor = *value.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  tensor.mutable_shape()->add_dim()->set_dim_param("batch");
  if (width > 0) {
    tensor.mutable_shape()->add_dim()->set_dim_value(width);
  }
}

/// Each of these two leaves a row of outputs, and returns what is still to be added to them.
std::vector<double> applyForests(Chain& chain, const ForestQ& q) {
  describeForests(chain.apply("TreeEnsembleRegressor"), q);
  chain.cast(Type::DOUBLE);
  chain.applyWith("Mul", {q.scale().scale}, {});
  std::vector<double> offsets(q.forests().size());
  std::ranges::transform(q.forests(), offsets.begin(), [&](const Forest& forest) {
    return forest.empty() ? -infinity : q.scale().offset;
  });
  return offsets;
}

std::vector<double> applyLayers(Chain& chain, const NetworkQ& q) {
  for (const Layer& layer : q.layers()) {
    chain.applyWith("MatMul", layer.weights,
                    {static_cast<std::int64_t>(layer.inputs()), std::ssize(layer.bias)});
    if (&layer != &q.layers().back()) {
      chain.applyWith("Add", layer.bias, {std::ssize(layer.bias)});
      chain.apply("Relu");
    }
  }
  std::vector<double> offsets = q.layers().back().bias;
  for (std::size_t output = 0; output < offsets.size(); ++output) {
    offsets[output] = q.tried()[output] ? offsets[output] : -infinity;
  }
  return offsets;
}

void describeGraph(onnx::GraphProto& graph, const ExportedPolicy& policy) {
  const FeatureMap& map = policy.map();
  const std::int64_t actions = map.actions().size();
  graph.set_name("policy");
  declare(*graph.add_input(), "state", Type::DOUBLE, std::ssize(map.origin()));
  declare(*graph.add_output(), "action", Type::INT64, 0);
  declare(*graph.add_output(), "q", Type::DOUBLE, actions);

  Chain chain(graph, "state");
  chain.applyWith("Sub", map.origin(), {std::ssize(map.origin())});
  if (map.joint()) {
    tileOverActions(chain, map);
  }
  // Features are rounded to floats, and sums of them are taken in doubles.
  chain.cast(Type::FLOAT);
  chain.cast(Type::DOUBLE);
  const std::vector<double> offsets =
      policy.forest ? applyForests(chain, *policy.forest) : applyLayers(chain, *policy.network);
  chain.applyWith("Reshape", {-1, actions});
  chain.applyWith("Add", offsets, {std::ssize(offsets)}, "q");
  onnx::NodeProto& best = chain.apply("ArgMax", "action");
  addAttribute(best, "axis", Attribute::INT).set_i(1);
  addAttribute(best, "keepdims", Attribute::INT).set_i(0);
}

}  // namespace

void writeOnnx(const ExportedPolicy& policy, std::ostream& out) {
  if (estimateOnnxBytes(policy) > std::numeric_limits<int>::max()) {
    throw InputError(
        fmt::format("As ONNX this policy would take {}, and the format's limit is 2 GB. Train it "
                    "with fewer trees or larger leaves.",
                    sizeText(estimateOnnxBytes(policy))));
  }
  requireMemory(6 * estimateOnnxBytes(policy), "Writing this policy as ONNX");

  onnx::ModelProto model;
  model.set_ir_version(8);
  model.set_producer_name("PFQI Workbench");
  model.set_producer_version(PFQI_VERSION);
  for (const auto& [domain, version] : {std::pair("", 15), {"ai.onnx.ml", 3}}) {
    onnx::OperatorSetIdProto& operators = *model.add_opset_import();
    operators.set_domain(domain);
    operators.set_version(version);
  }
  std::vector<std::array<double, 2>> ranges;
  for (const auto& [low, high] : policy.known) {
    ranges.push_back({low, high});
  }
  const nlohmann::ordered_json facts{{"k", policy.persistence},
                                     {"learned_k", policy.learnedAt},
                                     {"gamma", policy.gamma},
                                     {"iteration", policy.iteration},
                                     {"state_names", policy.stateNames},
                                     {"action_labels", policy.actions().fullLabels()},
                                     {"step_seconds", policy.stepSeconds},
                                     {"derived", policy.derived},
                                     {"standing", policy.standing},
                                     {"state_ranges", ranges}};
  for (const auto& [key, value] : facts.items()) {
    onnx::StringStringEntryProto& property = *model.add_metadata_props();
    property.set_key(key);
    property.set_value(jsonText(value, -1));
  }
  describeGraph(*model.mutable_graph(), policy);
  if (!model.SerializeToOstream(&out)) {
    out.setstate(std::ios::failbit);
  }
}

std::size_t estimateOnnxBytes(const ExportedPolicy& policy) {
  return 35 * policy.nodeCount();
}

}  // namespace pfqi
