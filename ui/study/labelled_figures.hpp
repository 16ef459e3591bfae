#pragma once

#include "core/results/figure.hpp"

namespace pfqi {

/// studyFigures(), each of which says so if its returns are a twin's.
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
  return figures;
}

}  // namespace pfqi
