#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "core/base/parallel.hpp"
#include "core/csv/csv_text.hpp"
#include "core/export/export.hpp"
#include "core/log/log_task.hpp"
#include "core/log/read_states.hpp"
#include "core/run/load_policies.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {

void predictCommand(const PredictRequest& request) {
  const Results results = readResult(request.result, builtInTasks()).results;
  const Task task = taskOf(builtInTasks(), results.experiment());
  const LearnedPolicy policy = loadPolicy(request.result, task, results, request.arm);
  const std::vector<double> states = readStates(request.states, task.stateNames);

  std::vector<std::string> labels = task.actions.fullLabels();
  if (const auto options = policy.q->options()) {
    labels.resize(options->size());
    std::ranges::transform(*options, labels.begin(), &Option::name);
  }
  fmt::print("action");
  for (std::string& label : labels) {
    fmt::print(",{}", csvCell("q_" + label));
    label = csvCell(label);
  }
  fmt::print("\n");

  constexpr std::size_t statesAtOnce = 8192;
  const std::size_t size = task.stateNames.size();
  for (std::span rest(states); !rest.empty();) {
    std::vector<std::string> lines(std::min(rest.size() / size, statesAtOnce));
    parallelBlocks(lines.size(), 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        const std::vector<double> values = policy.q->values(rest.subspan(row * size, size));
        lines[row] = fmt::format("{},{}\n", labels[greedyAction(values)], fmt::join(values, ","));
      }
    });
    fmt::print("{}", fmt::join(lines, ""));
    rest = rest.subspan(lines.size() * size);
  }
}

void exportCommand(const ExportRequest& request) {
  const ExportFormat& format = findExportFormat(request.out, request.what);
  if ((request.arm.persistence || request.arm.name) && !format.isPolicy()) {
    throw InputError(
        "--k or --arm chooses a policy, for .onnx or .hpp. The other exports hold every k.");
  }
  requireOutput(request.out, request.ifExists, {request.result});
  const Export prepared(request.result, builtInTasks(), format.kind, request.arm);
  if (!prepared.warning().empty()) {
    fmt::print(stderr, "Note: {}\n", prepared.warning());
  }
  prepared.write(request.out, request.ifExists, {});
}

}  // namespace pfqi::cli
