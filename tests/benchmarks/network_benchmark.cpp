// The product's side of network.py. Reads a JSON object with x, y, queries and epochs, fits the
// network five times afresh, and prints the seconds of each fit and the last one's predictions.

#include <iostream>

#include <nlohmann/json.hpp>

#include "core/network/network_regressor.hpp"
#include "tests/benchmarks/regression_problem.hpp"
#include "tests/benchmarks/timing.hpp"

int main() {
  using namespace pfqi;
  const auto problem = nlohmann::json::parse(std::cin);
  const Batch batch = batchOfRows(problem["x"].get<Rows>());
  const auto targets = problem["y"].get<std::vector<double>>();
  const NetworkSettings settings{.epochs = problem["epochs"]};

  const RunControl control;
  const auto regressor = makeNetworkRegressor(batch, Layout::PerAction, settings);
  nlohmann::json report;
  for (int seed = 0; seed < 5; ++seed) {
    const auto fitter = regressor->makeFitter({.seed = seed}, control);
    report["seconds"].push_back(secondsOf([&] { fitter->fit(targets, 1, {}); }));
    report["predictions"] = predict(*fitter->function(), problem["queries"].get<Rows>());
  }
  std::cout << report << '\n';
}
