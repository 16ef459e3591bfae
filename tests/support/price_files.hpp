#pragma once

#include <cmath>
#include <string>

#include <fmt/format.h>

namespace pfqi::test {

/// A wavy price for every minute of these days of February 2017, written as 02/01/2017 for the 1st.
inline std::string ambiguousBars(int firstDay, int lastDay) {
  std::string text = "Time,Close\n";
  for (int day = firstDay; day <= lastDay; ++day) {
    for (int minute = 0; minute < 24 * 60; ++minute) {
      text += fmt::format("02/{:02}/2017 {:02}:{:02},{:.5f}\n", day, minute / 60, minute % 60,
                          1.1 + 0.01 * std::sin(minute / 20.0));
    }
  }
  return text;
}

}  // namespace pfqi::test
