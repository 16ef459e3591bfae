#pragma once

#include "core/results/figure.hpp"

namespace pfqi {

/// studyFigures(), each of which says so if its returns are a twin's, and then any published ones.
inline std::vector<Figure> studyFigures(const Problem& problem, const Results& results,
                                        const Summary& summary,
                                        std::span<const ExactPersistence> exact) {
  std::vector<Figure> figures = studyFigures(results, summary, exact);
  for (Figure& figure : figures) {
    if (problem.measuresInTwin()) {
      figure.title += ", in the twin";
      figure.yTitle += " in the twin";
    }
  }
  if (std::optional<Figure> published = publishedFigure(problem, summary)) {
    // It leads if the experiment is the paper's table.
    const bool isTable =
        problem.experiment.collection.study == Study::None &&
        problem.experiment.persistences == commonPreset(Preset::Paper).persistences;
    figures.insert(isTable ? figures.begin() : figures.end(), std::move(*published));
  }
  return figures;
}

}  // namespace pfqi
