#include "core/log/row_order.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/log/clock.hpp"

namespace pfqi {
namespace {

using Rows = std::vector<RowIndex>;

class RowOrder {
 public:
  explicit RowOrder(Sheet& sheet) : sheet_(sheet), episodes_(sheet.rows()) {
    const std::vector<std::size_t> steps = sheet.columnsOf(Role::Step);
    byTime_ = steps.empty() && !sheet.seconds.empty();
    clock_ = steps.empty() ? sheet.seconds : sheet.values(steps.front());
  }

  void apply() {
    takePlacedRows();
    numberEpisodes();
    if (const Moves moves = movesOf(order_);
        moves.falls > 3 * moves.rises && (byTime_ || !sheet_.has(Role::Episode))) {
      reverse();
    }
    dropCopies(order_, copies_);
    if (byTime_ && 4 * movesOf(order_).ties > order_.size()) {
      separateUnits();
    }
    sort();
    if (!copies_.empty()) {
      std::ranges::sort(copies_);
      sheet_.note(fmt::format("Left out, being the same as an earlier one: {}, at {}.",
                              counted(copies_.size(), "copied row"), sheet_.placesOf(copies_)));
    }
    cut();
  }

 private:
  /// Of the clock, between neighbours of one episode.
  struct Moves {
    std::size_t rises = 0;
    std::size_t falls = 0;
    std::size_t ties = 0;
  };

  [[nodiscard]] double clockAt(RowIndex row) const { return clock_.empty() ? 0 : clock_[row]; }
  [[nodiscard]] std::pair<RowIndex, double> placeAt(RowIndex row) const {
    return {episodes_[row], clockAt(row)};
  }
  [[nodiscard]] std::ptrdiff_t fileOf(RowIndex row) const {
    const auto& parts = sheet_.table.parts;
    const RowIndex origin = sheet_.filesAreEpisodes ? sheet_.origins[row] : 0;
    return std::ranges::upper_bound(parts, origin, {}, &Table::Part::firstRow) - parts.begin();
  }

  [[nodiscard]] Moves movesOf(const Rows& order) const {
    Moves moves;
    for (std::size_t i = 1; i < order.size() && !clock_.empty(); ++i) {
      if (episodes_[order[i]] == episodes_[order[i - 1]]) {
        const double rise = clock_[order[i]] - clock_[order[i - 1]];
        moves.rises += rise > 0 ? 1 : 0;
        moves.falls += rise < 0 ? 1 : 0;
        moves.ties += rise == 0 ? 1 : 0;
      }
    }
    return moves;
  }

  [[nodiscard]] double usualRise(const Rows& order) const {
    std::vector<double> rises;
    for (std::size_t i = 1; i < order.size(); ++i) {
      if (episodes_[order[i]] == episodes_[order[i - 1]] &&
          clock_[order[i]] > clock_[order[i - 1]]) {
        rises.push_back(clock_[order[i]] - clock_[order[i - 1]]);
      }
    }
    return quantileOf(std::move(rises), 0.5);
  }

  void takePlacedRows() {
    const std::vector<std::size_t> names = sheet_.columnsOf(Role::Episode);
    order_.reserve(sheet_.rows());
    Rows lost;
    for (RowIndex row = 0; row < sheet_.rows(); ++row) {
      const bool isLost =
          !std::isfinite(clockAt(row)) || std::ranges::any_of(names, [&](std::size_t column) {
            return std::isnan(sheet_.values(column)[row]);
          });
      (isLost ? lost : order_).push_back(row);
    }
    if (!lost.empty()) {
      sheet_.note(fmt::format("Left out for want of a time, a step or an episode: {}, at {}.",
                              counted(lost.size(), "row"), sheet_.placesOf(lost)));
    }
    if (order_.empty()) {
      throw LogRefusal({"No row has its time, step and episode.", {}, "columns"});
    }
    hasLostRows_ = !lost.empty();
  }

  /// As they first appear.
  void numberEpisodes() {
    const std::vector<std::size_t> names = sheet_.columnsOf(Role::Episode);
    std::map<std::vector<double>, RowIndex> numbers;
    std::vector<double> key(names.size() + 1);
    auto last = numbers.end();
    for (const RowIndex row : order_) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        key[i] = sheet_.values(names[i])[row];
      }
      key.back() = static_cast<double>(fileOf(row));
      if (last == numbers.end() || last->first != key) {
        sheet_.control.poll();
        last = numbers.try_emplace(key, numbers.size()).first;
      }
      episodes_[row] = last->second;
    }
  }

  void reverse() {
    std::ranges::reverse(order_);
    std::ranges::stable_sort(order_, {}, [&](RowIndex row) { return fileOf(row); });
    numberEpisodes();
    sheet_.note("The newest rows come first, so they were turned round.");
  }

  [[nodiscard]] bool isCopy(RowIndex row, RowIndex other) const {
    if (placeAt(row) != placeAt(other)) {
      return false;
    }
    for (std::size_t column = 0; column < sheet_.firstDerived; ++column) {
      const double a = sheet_.values(column)[row];
      const double b = sheet_.values(column)[other];
      // An index differs even between copies, but a word may be all that tells two units apart.
      const bool counts = sheet_.preview.roles[column] != Role::Ignore ||
                          sheet_.columns[column]->kind == Column::Kind::Words;
      if (counts && a != b && !(std::isnan(a) && std::isnan(b))) {
        return false;
      }
    }
    return true;
  }

  /// Only a clock tells a copy from a plant that stood still.
  void dropCopies(Rows& order, Rows& copies) const {
    if (clock_.empty() || sheet_.preview.fixedLayout) {
      return;
    }
    Rows kept;
    kept.reserve(order.size());
    for (const RowIndex row : order) {
      (!kept.empty() && isCopy(row, kept.back()) ? copies : kept).push_back(row);
    }
    // If many other rows share a time, the clock is too coarse to tell.
    if (4 * movesOf(kept).ties > kept.size()) {
      copies.clear();
    } else {
      order = std::move(kept);
    }
  }

  /// Whether each of a column's few values comes once at each time.
  [[nodiscard]] bool namesUnits(std::size_t column) const {
    std::set<double> all;
    std::set<double> now;
    std::size_t most = 0;
    const std::size_t looked = std::min<std::size_t>(order_.size(), 100'000);
    for (std::size_t i = 0; i < looked; ++i) {
      if (i > 0 && placeAt(order_[i]) != placeAt(order_[i - 1])) {
        now.clear();
      }
      const double value = sheet_.values(column)[order_[i]];
      if (std::isnan(value) || !now.insert(value).second) {
        return false;
      }
      all.insert(value);
      most = std::max(most, now.size());
    }
    return all.size() <= 2 * most && 2 * all.size() <= looked;
  }

  void separateUnits() {
    const std::size_t time = sheet_.columnsOf(Role::Time).front();
    Obstacle obstacle{
        fmt::format("The times in {} repeat, with other values. Are these the rows of several "
                    "units, which a column tells apart, or is the clock coarser than the rows?",
                    sheet_.quoted(time)),
        {},
        "columns"};
    for (std::size_t column = 0; column < sheet_.firstDerived; ++column) {
      if (sheet_.preview.roles[column] > Role::State || !namesUnits(column)) {
        continue;
      }
      if (sheet_.columns[column]->kind == Column::Kind::Words && sheet_.guessed[column]) {
        sheet_.preview.roles[column] = Role::Episode;
        sheet_.note(fmt::format("The times repeat for each {}, so each has its own episodes.",
                                sheet_.quoted(column)));
        numberEpisodes();
        return;
      }
      obstacle.answers.push_back(
          {sheet_.quoted(column) + " names the unit", {sheet_.choice(column, Role::Episode)}});
    }
    if (obstacle.answers.empty() && sheet_.source.resample > 0) {
      return;
    }
    if (obstacle.answers.empty() && (sheet_.has(Role::Episode) || sheet_.has(Role::Next))) {
      sheet_.note(fmt::format("The times in {} repeat, so the rows are taken in their order.",
                              sheet_.quoted(time)));
      std::ranges::replace(sheet_.preview.roles, Role::Time, Role::Ignore);
      clock_ = {};
      sheet_.seconds.clear();
      return;
    }
    obstacle.answers.push_back(
        {"The rows are one unit's, in order", {sheet_.choice(time, Role::Ignore)}});
    throw LogRefusal(obstacle);
  }

  // An episode's name or a time may come back because several were recorded at once, or because two
  // logs were joined. Joining what does not belong together would invent a transition, so that
  // needs evidence.
  void sort() {
    const auto place = [&](RowIndex row) { return placeAt(row); };
    if (std::ranges::is_sorted(order_, {}, place)) {
      return;
    }
    const auto episode = [&](RowIndex row) { return episodes_[row]; };
    std::size_t changes = 0;
    for (std::size_t i = 1; i < order_.size(); ++i) {
      changes += episode(order_[i]) != episode(order_[i - 1]) ? 1 : 0;
    }
    if (2 * changes > order_.size() && !std::ranges::is_sorted(order_, {}, episode)) {
      std::ranges::stable_sort(order_, {}, episode);
      sheet_.note("The episodes' rows alternate, and were sorted apart.");
    }
    if (!clock_.empty() && !std::ranges::is_sorted(order_, {}, place) && sortByClock()) {
      sheet_.note(byTime_ ? "The rows were sorted by time."
                          : "The rows were sorted by episode and step.");
    } else if (!std::ranges::is_sorted(order_, {}, episode)) {
      sheet_.note(
          "Some episodes share a name. Each unbroken stretch of rows is taken as one episode.");
    }
  }

  bool sortByClock() {
    Rows sorted = order_;
    std::ranges::stable_sort(sorted, {}, [&](RowIndex row) { return placeAt(row); });
    sheet_.control.poll();
    Rows copies;
    // Exports that overlap share dates. Runs that each count from 0 may just be alike.
    if (byTime_ && clock_[sorted.front()] > 1e8) {
      dropCopies(sorted, copies);
    }
    const Moves moves = movesOf(order_);
    const bool isShuffled = 3 * moves.falls > moves.rises && moves.falls > 10;
    // Runs whose clocks restart would be shuffled into each other, at a shorter step.
    if (movesOf(sorted).ties > 0 ||
        (byTime_ && !isShuffled && usualRise(sorted) < 0.75 * usualRise(order_))) {
      return false;
    }
    order_ = std::move(sorted);
    copies_.insert(copies_.end(), copies.begin(), copies.end());
    return true;
  }

  void cut() {
    std::vector<std::pair<RowIndex, RowEnd>> ends;
    Rows restarts;
    for (RowIndex i = 0; i + 1 < order_.size(); ++i) {
      const RowIndex row = order_[i];
      const RowIndex following = order_[i + 1];
      if (episodes_[row] != episodes_[following]) {
        ends.emplace_back(i, RowEnd::Unmarked);
      } else if (clockAt(following) < clockAt(row)) {
        ends.emplace_back(i, RowEnd::Unmarked);
        restarts.push_back(following);
      } else if (hasLostRows_ && clock_.empty() && following != row + 1) {
        ends.emplace_back(i, RowEnd::Truncated);
      }
    }
    if (byTime_ && !restarts.empty()) {
      sheet_.note(fmt::format("The time goes back, which starts an episode, at {}.",
                              sheet_.placesOf(restarts)));
    }
    clock_ = {};
    sheet_.keep(order_);
    for (const auto& [row, end] : ends) {
      sheet_.endAt(row, end);
    }
  }

  Sheet& sheet_;
  Rows order_;
  Rows copies_;
  Rows episodes_;                  // By row.
  std::span<const double> clock_;  // The steps, or else the times; empty if there are neither.
  bool byTime_ = false;
  bool hasLostRows_ = false;
};

}  // namespace

void orderRows(Sheet& sheet) {
  RowOrder(sheet).apply();
}

}  // namespace pfqi
