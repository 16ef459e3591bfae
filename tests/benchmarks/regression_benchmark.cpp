// The product's side of accuracy.py. Reads a JSON object with x, y, queries and seeds, and prints
// the predictions of one forest for each seed, grown with the paper's settings.

#include <iostream>

#include <nlohmann/json.hpp>

#include "core/forest/extra_trees.hpp"

int main() {
  using namespace pfqi;
  using Rows = std::vector<std::vector<double>>;
  const auto problem = nlohmann::json::parse(std::cin);

  Batch batch;
  batch.actions = ActionSet::named({"only"});
  batch.stateSize = problem["x"][0].size();
  for (const auto& row : problem["x"].get<Rows>()) {
    const StateIndex state = batch.addState(row);
    batch.transitions.push_back({.state = state, .next = state, .terminal = true});
  }

  const RunControl control;
  const auto regressor = makeExtraTrees(batch, commonPreset(Preset::Paper), control);
  const auto queries = problem["queries"].get<Rows>();
  Rows predictions;
  for (const int seed : problem["seeds"]) {
    const auto fitter = regressor->makeFitter({.seed = seed}, control);
    fitter->fit(problem["y"].get<std::vector<double>>(), 1, Structure::Fresh);
    const auto q = fitter->function();
    auto& predicted = predictions.emplace_back();
    for (const auto& query : queries) {
      predicted.push_back(q->values(query).front());
    }
  }
  std::cout << nlohmann::json(predictions) << '\n';
}
