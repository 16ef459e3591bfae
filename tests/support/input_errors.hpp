#pragma once

#include <QTest>

#include "core/base/input_error.hpp"

namespace pfqi {

template <class Function>
QString inputErrorOf(Function function) {
  try {
    function();
  } catch (const InputError& error) {
    return error.what();
  }
  return "Nothing was thrown.";
}

}  // namespace pfqi

/// Fails the test unless the expression throws an InputError whose message contains `cause`.
#define VERIFY_REFUSED(expression, cause)                                    \
  do {                                                                       \
    const QString refusal = pfqi::inputErrorOf([&] { (void)(expression); }); \
    QVERIFY2(refusal.contains(cause), qPrintable(refusal));                  \
  } while (false)
