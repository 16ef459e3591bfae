#include "ui/window/view_menu.hpp"

#include <QActionGroup>
#include <QScreen>
#include <QTabWidget>
#include <QTimer>

#include "ui/document/preferences.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/theme/themes.hpp"
#include "ui/window/parts.hpp"

namespace pfqi {

ViewMenu::ViewMenu(QTabWidget& tabs, Parts& parts, QWidget* window)
    : QMenu(tr("&View"), window), tabs_(tabs), parts_(parts) {
  for (int tab = 0; tab < tabs.count(); ++tab) {
    addAction(tabs.tabText(tab), tr("Ctrl+%1").arg(tab + 1), &tabs,
              [&tabs, tab] { tabs.setCurrentIndex(tab); });
  }
  addSeparator();
  parts.addTo(*this);
  QAction* full =
      addAction(tr("&Full Screen, with Larger Text"), Qt::Key_F11, this, [window, &parts](bool on) {
        window->setWindowState(window->windowState().setFlag(Qt::WindowFullScreen, on));
        setLargeText(on);
        // Larger text leaves a small screen room for only two parts.
        QTimer::singleShot(100, &parts,
                           [&parts, window] { parts.fitWithin(window->screen()->size().width()); });
      });
  full->setObjectName("full-screen");
  full->setCheckable(true);
  addThemes();

  window->restoreGeometry(Preferences().value("geometry").toByteArray());
  window->setWindowState(window->windowState().setFlag(Qt::WindowFullScreen, false));
}

void ViewMenu::offerTab(const QWidget* page, bool offered) {
  const int tab = tabs_.indexOf(page);
  if (!offered && tabs_.currentIndex() == tab) {
    tabs_.setCurrentIndex(0);
  }
  if (tabs_.isTabVisible(tab) != offered) {
    tabs_.setTabVisible(tab, offered);
    actions().at(tab)->setVisible(offered);
  }
}

void ViewMenu::rememberLayout() const {
  Preferences preferences;
  preferences.setValue("geometry", parentWidget()->saveGeometry());
  preferences.setValue("splitter", parts_.saveState());
}

void ViewMenu::addThemes() {
  QMenu* menu = addMenu(tr("&Theme"));
  auto* group = new QActionGroup(menu);
  const QString remembered = Preferences().value("theme", "system").toString();
  for (const auto& [theme, key, text] : {std::tuple(Theme::System, "system", tr("As the &System")),
                                         {Theme::Light, "light", tr("&Light")},
                                         {Theme::Dark, "dark", tr("&Dark")}}) {
    QAction* action = menu->addAction(text, this, [chosen = theme, name = key] {
      applyTheme(chosen);
      Preferences().setValue("theme", name);
    });
    action->setObjectName(key);
    action->setCheckable(true);
    action->setChecked(remembered == key);
    group->addAction(action);
    if (action->isChecked() && theme != Theme::System) {
      applyTheme(theme);
    }
  }
}

}  // namespace pfqi
