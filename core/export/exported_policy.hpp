#pragma once

#include <cstddef>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/forest/forest_q.hpp"

namespace pfqi {

/// A policy, with all that a program needs to use it.
struct ExportedPolicy {
  std::shared_ptr<const ForestQ> q;
  int persistence = 1;
  int iteration = 0;
  double gamma = 0;  ///< For a base step.
  std::vector<std::string> stateNames;

  [[nodiscard]] const ActionSet& actions() const { return q->map().actions(); }
  [[nodiscard]] std::size_t nodeCount() const {
    std::size_t count = 0;
    for (const Forest& forest : q->forests()) {
      for (const Tree& tree : forest) {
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
