#include "core/batch/profile.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

constexpr std::size_t mostBins = 32;

/// A few whole numbers get a bin each.
template <class ValueAt>
Histogram histogramOf(std::string title, std::size_t count, ValueAt valueAt) {
  Histogram histogram{std::move(title), valueAt(0), valueAt(0)};
  bool whole = true;
  for (std::size_t i = 0; i < count; ++i) {
    histogram.low = std::min(histogram.low, valueAt(i));
    histogram.high = std::max(histogram.high, valueAt(i));
    whole = whole && valueAt(i) == std::floor(valueAt(i));
  }
  const double halfRange = histogram.high / 2 - histogram.low / 2;  // The whole may overflow.
  const bool binEach = halfRange == 0 || (whole && 2 * halfRange < mostBins);
  const std::size_t bins = binEach ? static_cast<std::size_t>(2 * halfRange) + 1 : mostBins;
  histogram.counts.resize(bins);
  for (std::size_t i = 0; i < count; ++i) {
    const double share = halfRange == 0 ? 0 : (valueAt(i) / 2 - histogram.low / 2) / halfRange;
    ++histogram
          .counts[std::min(static_cast<std::size_t>(share * static_cast<double>(bins)), bins - 1)];
  }
  for (std::size_t bin = 0; binEach && bin < bins; ++bin) {
    histogram.labels.push_back(fmt::format("{:g}", histogram.low + static_cast<double>(bin)));
  }
  return histogram;
}

Histogram histogramOf(std::string title, const std::vector<double>& values) {
  return histogramOf(std::move(title), values.size(), [&](std::size_t i) { return values[i]; });
}

Histogram actionHistogram(const Batch& batch) {
  Histogram histogram{.title = "Actions", .counts = countsOf(batch).byAction};
  for (Action action = 0; action < batch.actions.size(); ++action) {
    histogram.labels.push_back(batch.actions.label(action));
  }
  return histogram;
}

}  // namespace

BatchCounts countsOf(const Batch& batch) {
  BatchCounts counts{.byAction = std::vector<std::size_t>(batch.actions.size())};
  for (const Transition& transition : batch.transitions) {
    counts.terminals += transition.terminal ? 1 : 0;
    counts.rewardSum += transition.reward;
    ++counts.byAction[transition.action];
  }
  return counts;
}

std::vector<int> holdsOf(const Batch& batch) {
  std::vector<int> holds;
  for (const std::span<const Transition> episode : batch.episodes()) {
    for (std::size_t step = 0; step < episode.size(); ++step) {
      if (step == 0 || episode[step].action != episode[step - 1].action) {
        holds.push_back(0);
      }
      ++holds.back();
    }
  }
  return holds;
}

std::string countsText(const Batch& batch, const BatchCounts& counts) {
  return fmt::format("{} in {}: {} ended in a terminal state, and {} truncated.",
                     counted(batch.transitions.size(), "transition"),
                     counted(batch.starts.size(), "episode"), fmt::group_digits(counts.terminals),
                     fmt::group_digits(batch.starts.size() - counts.terminals));
}

std::vector<Histogram> histogramsOf(const Batch& batch, std::span<const std::string> stateNames,
                                    const RunControl& control) {
  std::vector<double> lengths;
  const std::vector<int> holds = holdsOf(batch);
  for (const std::span<const Transition> episode : batch.episodes()) {
    lengths.push_back(static_cast<double>(episode.size()));
  }
  const std::vector<Transition>& transitions = batch.transitions;
  std::vector<Histogram> histograms{
      histogramOf("Reward", transitions.size(),
                  [&](std::size_t i) { return transitions[i].reward; }),
      histogramOf("Episode length", lengths), actionHistogram(batch),
      histogramOf("Steps an action is held", {holds.begin(), holds.end()})};
  const std::size_t first = histograms.size();
  histograms.resize(first + stateNames.size());
  parallelFor(stateNames.size(), [&](std::size_t value) {
    control.poll();
    histograms[first + value] =
        histogramOf("State: " + stateNames[value], transitions.size(),
                    [&](std::size_t i) { return batch.state(transitions[i].state)[value]; });
  });
  return histograms;
}

}  // namespace pfqi
