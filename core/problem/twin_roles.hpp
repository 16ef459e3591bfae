#pragma once

#include "core/problem/problem.hpp"

namespace pfqi {

/// Where a log's returns are measured from.
Origins originsOf(const Subject& subject, const Experiment& experiment);

/// Plans the twins that a problem needs or, once it has them, gives them their parts: as the source
/// of batches, the judge and the stage. Also settles what doubt there is.
void castTwins(Problem& problem);

}  // namespace pfqi
