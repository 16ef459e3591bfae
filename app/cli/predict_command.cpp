#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "core/base/parallel.hpp"
#include "core/csv/csv_text.hpp"
#include "core/log/read_states.hpp"
#include "core/run/policy_archive.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {

void predictCommand(const PredictRequest& request) {
  const StoredResult stored = readResult(request.result, builtInTasks());
  const Spaces& spaces = stored.problem.spaces;
  const Choice choice = choiceOf(stored.results, requestOf(stored.problem, request.choice));
  const LearnedPolicy policy =
      PolicyArchive(request.result, stored.problem).require(choice.arm, {});
  const std::vector<double> states = readStates(request.states, spaces.stateNames);

  std::vector<std::string> labels = spaces.actions.fullLabels();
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
  const std::size_t size = spaces.stateNames.size();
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

}  // namespace pfqi::cli
