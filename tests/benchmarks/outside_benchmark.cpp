// Times a batch and an evaluation of a Gymnasium environment. Prints one JSON object.

#include <atomic>
#include <iostream>

#include <nlohmann/json.hpp>

#include "core/base/parallel.hpp"
#include "core/batch/collect.hpp"
#include "core/judge/judge.hpp"
#include "core/outside/own_simulator.hpp"
#include "tests/benchmarks/timing.hpp"

namespace pfqi {
namespace {

nlohmann::json measure(const SimulatorSource& source) {
  JobControl control;
  const auto own = startSimulator(source, {}, control);
  const auto episodes = static_cast<int>(60'000 / own->usualLength);
  const auto collect = [&] {
    return collectBatch(own->environment, own->spaces, {0, episodes}, 1, control);
  };
  std::size_t steps = collect().transitions.size();  // This also makes every environment.
  nlohmann::json json{
      {"collect", {{"seconds", secondsOf(collect)}, {"episodes", episodes}, {"steps", steps}}}};

  // Ten episodes at a time, as at a checkpoint, each action chosen on its own.
  const Judge judge{JudgeKind::Simulator, own->environment};
  std::atomic<std::size_t> played = 0;
  const double seconds = secondsOf([&] {
    parallelFor(episodes / 10, [&](std::size_t run) {
      std::ignore = judge.play(uniformPolicy(own->spaces.actions.size()), 1,
                               {Purpose::Evaluation, static_cast<int>(run), 0, 10}, control,
                               [&](std::size_t, const Simulator&) { ++played; });
    });
  });
  json["evaluate"] = {
      {"seconds", seconds}, {"episodes", episodes / 10 * 10}, {"steps", played.load()}};
  return json;
}

}  // namespace
}  // namespace pfqi

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "Usage: outside_benchmark ID PYTHON THREADS\n";
    return 2;
  }
  pfqi::withThreads(std::stoi(argv[3]), [&] {
    std::cout << pfqi::measure({.gym = argv[1], .python = argv[2]}) << '\n';
  });
}
