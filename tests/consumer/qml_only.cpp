#include <QGuiApplication>
#include <QQmlComponent>
#include <QQmlEngine>
#include <memory>

int main(int argc, char **argv) {
    QGuiApplication app(argc, argv);
    QQmlEngine engine;
    QQmlComponent component(&engine);
    component.setData("import Relais\nRenderWindow { zoom: 2; stage: Stage { RectShape { width: 5 } } }", {});
    const std::unique_ptr<QObject> window(component.create());
    qInfo() << component.errors();
    return window && window->property("zoom") == 2 ? 0 : 1;
}
