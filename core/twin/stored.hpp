#pragma once

#include <cstring>
#include <optional>

#include <Eigen/Core>

#include "core/regression/policy_codec.hpp"

namespace pfqi {

// What the stored forms of a twin's parts have in common. A decoder throws InputError, or
// nlohmann::json::exception, unless what it is given is whole.

template <class Matrix>
nlohmann::json encodeNumbers(const Matrix& matrix) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(matrix.data());
  return nlohmann::json::binary({bytes, bytes + matrix.size() * sizeof(*matrix.data())});
}

/// As many rows as there are, unless their number is given.
template <class Matrix>
Matrix decodeNumbers(const nlohmann::json& json, Eigen::Index columns,
                     std::optional<Eigen::Index> rows = {}) {
  const std::vector<std::uint8_t>& bytes = json.get_binary();
  const auto rowBytes = static_cast<Eigen::Index>(columns * sizeof(typename Matrix::Scalar));
  requireOfPolicy(!bytes.empty() &&
                  std::ssize(bytes) == rowBytes * rows.value_or(std::ssize(bytes) / rowBytes));
  Matrix matrix(std::ssize(bytes) / rowBytes, columns);
  std::memcpy(matrix.data(), bytes.data(), bytes.size());
  requireOfPolicy(matrix.allFinite());
  return matrix;
}

}  // namespace pfqi
