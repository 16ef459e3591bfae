#pragma once

#include <functional>

#include <QString>

class QWidget;

// These return at once: the dialog is modal, but no event loop is nested. Their texts are plain.

namespace pfqi {

void showError(QWidget* parent, const QString& title, const QString& detail);

/// Calls `proceed` if the user chooses `verb` over Cancel, which is the default.
void askFirst(QWidget* parent, const QString& question, const QString& detail, const QString& verb,
              std::function<void()> proceed);

void showAbout(QWidget* parent);

}  // namespace pfqi
