// Shrinks the advised choice of a built-in task's result, and plays every size beside its teacher
// on starts that had no part in that. Prints one JSON object.

#include <iostream>

#include <nlohmann/json.hpp>

#include "core/run/policy_archive.hpp"
#include "core/shrink/shrink_report.hpp"
#include "core/store/result_file.hpp"
#include "envs/tasks.hpp"
#include "tests/benchmarks/timing.hpp"

namespace pfqi {
namespace {

nlohmann::json measure(const std::filesystem::path& path) {
  const StoredResult stored = readResult(path, builtInTasks());
  const Problem& problem = stored.problem;
  const Choice choice = choiceOf(stored.results, {});
  JobControl control;
  const auto teacher = PolicyArchive(path, problem).require(choice.arm, control).q;
  std::optional<Shrinking> shrinking;
  nlohmann::json json{
      {"seconds", secondsOf([&] { shrinking = shrink(problem, choice, teacher, {}, control); })}};

  const Judge& simulator = problem.evaluator.value();
  const Starts fresh = simulator.startsFor(Purpose::Evaluation, 400, problem.experiment.runs);
  const auto returnOf = [&](const Policy& policy, int runAt) {
    return estimateMean(simulator.play(policy, runAt, fresh, control)).mean;
  };
  const double taught = returnOf(greedyPolicy(teacher), choice.runAt);
  const double lead = taught - returnOf(simulator.baselines.at({}), 1);
  for (const SmallController& small : shrinking.value().sizes) {
    json["sizes"].push_back(
        {{"leaves", small.tree->leaves()},
         {"flash_bytes", flashBytes(*small.tree, problem.spaces.stateNames.size())},
         {"advised", shrinking->advised == json["sizes"].size()},
         {"judged_loss", small.loss},
         {"true_loss", (taught - returnOf(greedyPolicy(small.tree), choice.runAt)) / lead},
         {"share_unknown", small.shareUnknown}});
  }
  return json;
}

}  // namespace
}  // namespace pfqi

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: shrink_benchmark RESULT.pfqi\n";
    return 2;
  }
  std::cout << pfqi::measure(argv[1]) << '\n';
}
