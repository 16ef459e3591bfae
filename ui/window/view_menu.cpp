#include "ui/window/view_menu.hpp"

#include <QActionGroup>
#include <QSplitter>
#include <QTabWidget>

#include "ui/document/preferences.hpp"
#include "ui/theme/themes.hpp"

namespace pfqi {

ViewMenu::ViewMenu(QTabWidget& tabs, QSplitter& splitter, QList<int> usualSizes, QWidget* window)
    : QMenu(tr("&View"), window), tabs_(tabs), splitter_(splitter) {
  for (int tab = 0; tab < tabs.count(); ++tab) {
    addAction(tabs.tabText(tab), tr("Ctrl+%1").arg(tab + 1), &tabs,
              [&tabs, tab] { tabs.setCurrentIndex(tab); });
  }
  addSeparator();
  addThemes();
  splitter.setSizes(usualSizes);
  addAction(tr("Reset the &Layout"), &splitter,
            [&splitter, sizes = std::move(usualSizes)]() mutable {
              sizes[1] = splitter.width() - sizes[0] - sizes[2];
              splitter.setSizes(sizes);
            });

  const Preferences preferences;
  window->restoreGeometry(preferences.value("geometry").toByteArray());
  splitter.restoreState(preferences.value("splitter").toByteArray());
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
  preferences.setValue("splitter", splitter_.saveState());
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
