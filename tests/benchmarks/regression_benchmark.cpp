// The product's side of accuracy.py. Reads a JSON object with x, y, queries and seeds, and prints
// the predictions of one forest for each seed, grown with the paper's settings.

#include <iostream>

#include <nlohmann/json.hpp>

#include "core/experiment/experiment.hpp"
#include "core/forest/extra_trees.hpp"
#include "tests/benchmarks/regression_problem.hpp"

int main() {
  using namespace pfqi;
  const auto problem = nlohmann::json::parse(std::cin);
  const Batch batch = batchOfRows(problem["x"].get<Rows>());

  const RunControl control;
  const auto regressor =
      makeExtraTrees(batch, Layout::PerAction, commonPreset(Preset::Paper).forest, control);
  const auto queries = problem["queries"].get<Rows>();
  Rows predictions;
  for (const int seed : problem["seeds"]) {
    const auto fitter = regressor->makeFitter({.seed = seed}, control);
    fitter->fit(problem["y"].get<std::vector<double>>(), 1, {});
    predictions.push_back(predict(*fitter->function(), queries));
  }
  std::cout << nlohmann::json(predictions) << '\n';
}
