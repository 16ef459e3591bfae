#pragma once

#include <cstddef>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/range.hpp"
#include "core/forest/forest_q.hpp"
#include "core/network/network_q.hpp"

namespace pfqi {

/// A policy, with all that a program needs to use it.
struct ExportedPolicy {
  /// One of these two is set.
  std::shared_ptr<const ForestQ> forest;
  std::shared_ptr<const NetworkQ> network;
  int learnedAt = 1;    ///< k
  int persistence = 1;  ///< k', at which it runs.
  int iteration = 0;
  double gamma = 0;  ///< For a base step.
  std::vector<std::string> stateNames;
  double stepSeconds = 0;  ///< Of a base step, or 0.
  std::string derived;     ///< The user's formulas for columns that the log did not hold.
  std::string standing;  ///< What the verdict makes of it. One line, with none of the user's text.
  std::vector<Range> known;  ///< For each value of the state.

  [[nodiscard]] const FeatureMap& map() const { return forest ? forest->map() : network->map(); }
  [[nodiscard]] const ActionSet& actions() const { return map().actions(); }
  /// A network has none, and is small.
  [[nodiscard]] std::size_t nodeCount() const {
    std::size_t count = 0;
    for (std::size_t output = 0; forest && output < map().outputs(); ++output) {
      for (const Tree& tree : forest->forests()[output]) {
        count += tree.shape->size();
      }
    }
    return count;
  }
};

/// One C++17 header that needs only the standard library, in the namespace pfqi_`name`.
void writeHeader(const ExportedPolicy& policy, std::string_view name, std::ostream& out);
std::size_t estimateHeaderBytes(const ExportedPolicy& policy);

/// Throws InputError past the 2 GB that protobuf can write.
void writeOnnx(const ExportedPolicy& policy, std::ostream& out);
std::size_t estimateOnnxBytes(const ExportedPolicy& policy);

}  // namespace pfqi
