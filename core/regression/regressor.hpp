#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/run_control.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// What to ask of Q for each transition (s, a, r, s').
enum class Query {
  Taken,  ///< Q(s, a)
  Held,   ///< Q(s', a)
  Best,   ///< max_b Q(s', b)
};

/// Whether a fit may keep the structure of the last one, such as the shapes of trees.
enum class Structure { Fresh, Reused };

/// What a fit may spare.
struct FitEffort {
  Structure structure = Structure::Fresh;
  /// Whether a rougher Q will do, such as one of fewer trees. Only a fresh fit may change this.
  bool draft = false;
};

/// Fits one Q after another to the same batch. Used by one thread at a time; works in parallel.
class Fitter {
 public:
  virtual ~Fitter() = default;

  /// One target for each transition. A fresh fit is a pure function of them, the iteration and
  /// what is carried over.
  virtual void fit(std::span<const double> targets, int iteration, FitEffort effort) = 0;
  /// One answer for each transition. Those about the s' of a terminal one mean nothing.
  virtual void answer(Query query, std::span<double> answers) = 0;
  [[nodiscard]] virtual std::shared_ptr<const QFunction> function() const = 0;
  /// Gives back the working memory. The next call must be a fresh fit.
  virtual void rest() = 0;

  /// What even a fresh fit takes over from the last, such as a network's weights.
  [[nodiscard]] virtual std::vector<double> carried() const { return {}; }
  /// Takes as many numbers as carried() gives.
  virtual void carry(std::span<const double> /*numbers*/) {}
};

/// A family of functions, prepared once for a batch and shared by all the arms that learn from it.
/// The batch must outlive it, and it must outlive its fitters.
class Regressor {
 public:
  virtual ~Regressor() = default;

  /// The fitter draws from this stream's seed, run and arm.
  [[nodiscard]] virtual std::unique_ptr<Fitter> makeFitter(StreamKey stream,
                                                           const RunControl& control) const = 0;
  /// An estimate of what a fitter holds until it rests.
  [[nodiscard]] virtual std::size_t workingBytes() const = 0;
  /// And of what one of its functions holds.
  [[nodiscard]] virtual std::size_t functionBytes() const = 0;
};

}  // namespace pfqi
