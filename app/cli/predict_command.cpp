#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "core/base/parallel.hpp"
#include "core/base/standard_streams.hpp"
#include "core/base/text.hpp"
#include "core/csv/csv_text.hpp"
#include "core/export/export.hpp"
#include "core/log/read_states.hpp"
#include "core/run/policy_archive.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {

namespace {

int armNamed(const Problem& problem, const std::string& name) {
  std::vector<std::string> names;
  for (const Arm& arm : problem.arms) {
    if (lowerCase(arm.name) == lowerCase(name)) {
      return static_cast<int>(names.size());
    }
    names.push_back(excerpt(arm.name));
  }
  throw InputError(
      fmt::format("The result has no arm {}. It has {}.", excerpt(name), listed(names, 12)));
}

int armLearnedAt(const Problem& problem, int persistence) {
  const int arm = findArm(problem.arms,
                          {.persistence = persistence, .variant = mainVariant(problem.experiment)});
  if (arm == std::ssize(problem.arms)) {
    throw InputError(fmt::format("The result has no k = {}. It has {}.", persistence,
                                 fmt::join(problem.experiment.persistences, ", ")));
  }
  return arm;
}

ChoiceRequest requestOf(const Problem& problem, const ChoiceFlags& flags) {
  ChoiceRequest request{.runAt = flags.runAt};
  if (flags.armName) {
    request.arm = armNamed(problem, *flags.armName);
  } else if (flags.persistence) {
    request.arm = armLearnedAt(problem, *flags.persistence);
  }
  return request;
}

}  // namespace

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

void exportCommand(const ExportRequest& request) {
  const ExportFormat& format = findExportFormat(request.out, request.what);
  const ChoiceFlags& flags = request.choice;
  if ((flags.persistence || flags.armName || flags.runAt) && !format.isPolicy()) {
    throw InputError(
        "--k, --arm and --run-at choose a policy, for .onnx or .hpp. The other exports hold every "
        "k.");
  }
  const StoredResult stored = readResult(request.result, builtInTasks());
  std::vector<std::string> inputs = stored.problem.experiment.files();
  inputs.push_back(request.result);
  requireOutput(request.out, request.ifExists, inputs);
  try {
    const Export prepared(request.result, stored, format.kind, requestOf(stored.problem, flags),
                          {});
    if (!prepared.warning().empty()) {
      tell(fmt::format("Note: {}\n", prepared.warning()));
    }
    prepared.write(request.out, request.ifExists, {});
    if (!prepared.description().empty()) {
      tell(prepared.description() + '\n');
    }
  } catch (const AdvisedAgainst& refusal) {
    throw InputError(
        fmt::format("{} To export it all the same, add --k {} --run-at {}.", refusal.what(),
                    stored.problem.arms[refusal.best().arm].persistence, refusal.best().runAt));
  }
}

}  // namespace pfqi::cli
