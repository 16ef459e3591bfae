#include "core/ofvi/generative_model.hpp"

#include <algorithm>
#include <limits>

#include <boost/container/small_vector.hpp>

namespace pfqi {

std::int64_t GenerativeModel::estimate(const Lookahead& lookahead, StateView state,
                                       RandomStream& random, std::span<double> q) const {
  std::int64_t simulated = 0;
  boost::container::small_vector<double, 16> storage(state.size());
  const std::span<double> now(storage.data(), storage.size());
  const auto execute = [&](const Option& option) {
    std::ranges::copy(state, now.begin());
    double earned = 0;
    double discount = 1;
    int steps = 0;
    do {
      earned += discount * step(now, option.act(now), random);
      discount *= lookahead.gamma;
    } while (!option.stops(now, ++steps));
    simulated += steps;
    return earned + discount * value(lookahead.weights, now);
  };

  std::ranges::transform(*lookahead.options, q.begin(), [&](const Option& option) {
    if (!option.mayStart(state)) {
      return -std::numeric_limits<double>::infinity();
    }
    double sum = 0;
    for (int execution = 0; execution < lookahead.executions; ++execution) {
      sum += execute(option);
    }
    return sum / lookahead.executions;
  });
  return simulated;
}

}  // namespace pfqi
