#include "core/batch/fingerprint.hpp"

#include <boost/crc.hpp>

namespace pfqi {

Fingerprint fingerprintOf(const Batch& batch) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;  // CRC-64/XZ
  const auto add = [&](const auto&... values) { (crc.process_bytes(&values, sizeof values), ...); };
  crc.process_bytes(batch.stateValues.data(), std::span(batch.stateValues).size_bytes());
  for (const auto& [state, action, reward, next, terminal] : batch.transitions) {
    add(state, action, reward, next, terminal);
  }
  return crc.checksum();
}

}  // namespace pfqi
