#include "core/formula/formula.hpp"

#include <cmath>

#include <QTest>

#include <fmt/format.h>

#include "core/base/random.hpp"

namespace pfqi {
namespace {

double valueOf(std::string_view text, const std::vector<double>& values = {}) {
  return Formula(text)(values);
}

/// The piece of the text that the error points at.
template <class Read>
std::string blamedIn(const std::string& text, Read read) {
  try {
    read(text);
  } catch (const FormulaError& error) {
    return text.substr(error.position(), error.length());
  }
  return "no error";
}

}  // namespace

class FormulaTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void arithmeticHasItsUsualOrder() {
    QCOMPARE(valueOf("1 + 2 * 3 - 4 / 8"), 6.5);
    QCOMPARE(valueOf("-x^2", {3}), -9.0);
    QCOMPARE(valueOf("max(abs(x), 2) + sqrt(y)", {-5, 9}), 8.0);
    QCOMPARE(valueOf("x > 1 and x < 3 or y == 0", {2, 1}), 1.0);
    QCOMPARE(valueOf("x > 1 and x < 3 or y == 0", {4, 1}), 0.0);
  }

  void termsKnowTheirRowsAndWords() {
    const Formula formula(R"(next(`TT 1.PV`) - prev(prev(x)) + (pump == "on") + x * x)");
    std::string terms;
    for (const Formula::Term& term : formula.terms()) {
      terms += fmt::format("{}@{}{};", term.column, term.shift, term.word.value_or(""));
    }
    QCOMPARE(terms, "TT 1.PV@1;x@-2;pump@0on;x@0;");
    QCOMPARE(formula(std::vector{10.0, 4.0, 1.0, 3.0}), 16.0);
  }

  void whatIsMissingOrEndlessHasNoValue() {
    QVERIFY(std::isnan(valueOf("x > 0", {std::nan("")})));
    QVERIFY(std::isnan(valueOf("1 / x", {0})));
  }

  void columnsAreFoundInAnyCaseOrTheNearestIsNamed() {
    const std::vector<std::string> names{"Level", "temperature"};
    QCOMPARE(Formula("temperature - level").columnsAmong(names), (std::vector<std::size_t>{1, 0}));
    try {
      std::ignore = Formula("1 + temprature").columnsAmong(names);
      QFAIL("It found a column.");
    } catch (const FormulaError& error) {
      QCOMPARE(error.position(), 4U);
      QVERIFY(QString(error.what()).contains("temperature"));
    }
  }

  void aMistakeInADerivationIsPlacedInTheWholeText() {
    QCOMPARE(readDerivations("a = x + 1; b = prev(a)").at(1).name, "b");
    QCOMPARE(blamedIn("a = x + 1; b = system(a)", readDerivations), "system");
  }

  void anyTextIsAFormulaOrAnErrorWithinIt() {
    const std::array pieces{"x", "next(", "prev(", "abs(", ")", ")",  "`", "\"", "+",
                            "-", "==",    "1",     " ",    ",", ":=", ";", "é",  "while"};
    RandomStream random({.seed = 1});
    int accepted = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      std::string text;
      for (int left = random.below(6); left >= 0; --left) {
        text += pieces.at(random.below(pieces.size()));
      }
      try {
        const Formula formula(text);
        QVERIFY(!std::isinf(formula(std::vector(formula.terms().size(), 1.0))));
        ++accepted;
      } catch (const FormulaError& error) {
        QVERIFY2(error.position() + error.length() <= text.size() + 1, text.c_str());
      }
    }
    QVERIFY(accepted > 10 && accepted < 990);
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::FormulaTest)
#include "formula_test.moc"
