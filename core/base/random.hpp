#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace pfqi {

/// The numbers are part of every seed's meaning: never renumber them.
enum class Purpose : std::uint8_t {
  Collection = 1,
  Evaluation = 2,
  Regression = 3,
  Playback = 4,
  Behaviour = 5,
  Chance = 6,         ///< The uniform policy, while it is scored.
  Sampling = 7,       ///< States and executions from a generative model.
  Decision = 8,       ///< The executions behind one choice of an option.
  Race = 9,           ///< The starts on which a judge compares choices.
  Confirmation = 10,  ///< The fresh ones on which it scores the winners.
  Twin = 11,          ///< Fitting and checking a twin, whose parts take the place of the arm.
  Imagination = 12,   ///< A batch that is recorded in a twin.
  Shrinking = 13,     ///< The states that a small tree is fitted to.
};

/// Names one stream. Work that draws from its own stream gives the same numbers on any thread.
struct StreamKey {
  int seed = 0;
  int run = 0;
  int arm = 0;  ///< The persistence, not a position in a list; 0 for what all arms share.
  Purpose purpose = Purpose::Collection;
  std::uint64_t index = 0;
};

/// A counter-based generator (Philox): cheap to create, and independent for each key.
class RandomStream {
 public:
  explicit RandomStream(const StreamKey& key) : key_(key) {}

  [[nodiscard]] const StreamKey& key() const { return key_; }

  std::uint64_t bits();
  /// Uniform on [low, high).
  double uniform(double low = 0, double high = 1);
  /// With mean 1.
  double exponential();
  /// Standard normal deviates, each one of 65,536 equally likely quantiles, so that a draw gives
  /// four. The size must be a multiple of four.
  void fillWithNormals(std::span<double> deviates);
  /// Uniform on 0 .. count - 1.
  int below(int count);

 private:
  StreamKey key_;
  std::uint64_t drawn_ = 0;
  std::array<std::uint64_t, 4> block_{};
};

}  // namespace pfqi
