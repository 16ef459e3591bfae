#pragma once

#include "ui/charts/plot.hpp"

namespace pfqi {

/// rateFigure(), with every baseline in view and a label for each choice.
Plot ratePlot(const Problem& problem, const Summary& summary);

}  // namespace pfqi
