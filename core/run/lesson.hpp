#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/experiment/arms.hpp"
#include "core/learner/learner.hpp"
#include "core/task/task.hpp"

// The one place that knows which algorithm and regressor an arm stands for.

namespace pfqi {

/// What some arms of a run learn from together: a batch with its regressor, or a model.
class Lesson {
 public:
  /// Estimates.
  struct Bytes {
    std::size_t shared = 0;
    std::size_t restingLearner = 0;
    std::size_t workingLearner = 1;
    std::size_t policy = 0;
  };

  virtual ~Lesson() = default;

  /// The lesson must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Learner> makeLearner(const Arm& arm, int run,
                                                             const RunControl& control) const = 0;
  [[nodiscard]] virtual Bytes bytes() const = 0;
  /// The reasons why it cannot support a good answer.
  [[nodiscard]] virtual std::vector<std::string> findings() const { return {}; }
};

/// Collects whatever the arm needs. The experiment must outlive the lesson.
std::unique_ptr<Lesson> prepareLesson(const Task& task, const Experiment& experiment,
                                      const Arm& arm, int run, const RunControl& control);
bool shareLesson(const Arm& first, const Arm& second);

/// Roughly the work of an arm's iterations after this one, as its learner counts it.
double costOf(const Experiment& experiment, const Arm& arm, int after = 0);

/// The inverse of QFunction::encode(). Throws InputError if the bytes are no policy of this arm.
std::shared_ptr<const QFunction> decodePolicy(std::span<const std::uint8_t> bytes, const Task& task,
                                              const Experiment& experiment, const Arm& arm);

}  // namespace pfqi
