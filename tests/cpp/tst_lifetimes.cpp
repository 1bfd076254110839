// Everything may be destroyed in any order: when idle, during a drag, inside a callback, and while the draw thread
// runs.
#include "support.h"

#include <QtCore/QRegularExpression>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>
#include <QtQuick/QQuickItem>
#include <array>

namespace {

enum Part { Stage, View, Widget, Item, Window, Engine, PartCount };

// One stage, shown in a widget and in a QML item, with an interactor on a node.
struct App {
    std::unique_ptr<relais::Stage> stage = std::make_unique<relais::Stage>();
    std::unique_ptr<relais::RenderWidget> widget = std::make_unique<relais::RenderWidget>(*stage);
    relais::View view = widget->view();
    std::unique_ptr<QQmlEngine> engine = std::make_unique<QQmlEngine>();
    std::unique_ptr<QQuickWindow> window = std::make_unique<QQuickWindow>();
    std::unique_ptr<QQuickItem> item;
    relais::Interactor dragger = stage->addNode().setInteractor(fixture("Drag.xml"), fixture("DragConfig.xml"));
    std::shared_ptr<int> gestureEndCount = std::make_shared<int>();

    App() {
        stage->addEllipse({0, 0, 400, 400}).setFill(Qt::red);
        QQmlComponent component(engine.get(), QUrl::fromLocalFile(fixture("Window.qml")));
        item.reset(qobject_cast<QQuickItem *>(component.createWithInitialProperties(
            {{"stage", QVariant::fromValue(stage->qmlObject())}, {"width", 300}, {"height", 300}})));
        item->setParentItem(window->contentItem());
        window->resize(300, 300);
        window->show();
        widget->resize(300, 300);
        widget->show();
        for (const char *name : {"begin", "drag", "wheel"})
            dragger.onAction(name, [](const relais::Event &) {});
        for (const char *name : {"end", "cancel"})
            dragger.onAction(name, [gestureEndCount = gestureEndCount](const relais::Event &) { ++*gestureEndCount; });
        QCoreApplication::processEvents();
    }

    void keepDrawThreadBusy() {
        view.setZoom(view.zoom() * 1.1);
        stage->frame();
    }

    void destroy(Part part) {
        switch (part) {
        case Stage:
            return stage.reset();
        case View:
            return view.detach();
        case Widget:
            return widget.reset();
        case Item:
            return item.reset();
        case Window:
            return window.reset();
        default:
            return engine.reset();
        }
    }
};

/// Installs the function as one kind of callback of the app, and triggers it.
using CallbackInstaller = std::function<void(App &, std::function<void()>)>;

using Order = std::array<Part, PartCount>;

// Each ordered pair of parts is destroyed first once. RELAIS_ALL_ORDERS selects all 720 orders (about 30 s).
QList<Order> destructionOrders() {
    QList<Order> orders;
    Order order{Stage, View, Widget, Item, Window, Engine};
    do {
        if (qEnvironmentVariableIsSet("RELAIS_ALL_ORDERS") || std::is_sorted(order.begin() + 2, order.end()))
            orders << order;
    } while (std::next_permutation(order.begin(), order.end()));
    return orders;
}

} // namespace

class TestLifetimes : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(QRegularExpression("panic|borrow")); }

    void destroyDuringDrag() {
        for (const Order &order : destructionOrders()) {
            App app;
            press(app.window.get(), {150, 150});
            QCOMPARE(app.dragger.state(), "Dragging");
            app.keepDrawThreadBusy();
            for (Part part : order) {
                app.destroy(part);
                QCoreApplication::processEvents();
            }
            QCOMPARE(*app.gestureEndCount, 1);
            QCOMPARE(app.gestureEndCount.use_count(), 1);
        }
    }

    void destroyInsideAction() {
        for (const Order &order : destructionOrders()) {
            App app;
            app.dragger.onAction("drag", [&](const relais::Event &) {
                app.keepDrawThreadBusy();
                for (Part part : order)
                    app.destroy(part);
            });
            press(app.widget.get(), {150, 150});
            move(app.widget.get(), {160, 160}, Qt::LeftButton);
            QCoreApplication::processEvents();
            QVERIFY(!app.stage);
            QCOMPARE(app.gestureEndCount.use_count(), 1);
        }
    }

    void destroyInsideAnyCallback_data() {
        using Callback = std::function<void()>;
        QTest::addColumn<CallbackInstaller>("installCallback");
        const auto addRow = [](const char *name, CallbackInstaller installCallback) {
            QTest::newRow(name) << installCallback;
        };
        addRow("cancel", [](App &app, Callback callback) {
            app.dragger.onAction("cancel", [callback](auto &&) { callback(); });
            press(app.widget.get(), {9, 9});
            app.view.interrupt();
        });
        addRow("observer", [](App &app, Callback callback) {
            relais::observe(app.view, [callback](auto &&...) { callback(); }).keep();
            turnWheel(app.widget.get(), {9, 9}, {0, 120});
        });
        addRow("rewriter", [](App &app, Callback callback) {
            app.view.setRewriter([callback](auto &&) { callback(); });
            press(app.widget.get(), {9, 9});
        });
        addRow("error handler", [](App &app, Callback callback) {
            app.stage->onError([callback](auto &&) { callback(); });
            app.view.setZoom(0);
        });
        addRow("command", [](App &app, Callback callback) {
            relais::History(*app.stage)
                .pushCommand(
                    "Destroy", [] {}, callback);
            app.stage->undo();
        });
        addRow("updater", [](App &app, Callback callback) {
            relais::Versioned(app.stage->root()).addUpdater(relais::Updater::Before, nullptr, callback);
        });
        addRow("painter", [](App &app, Callback callback) {
            app.stage->addCustom({0, 0, 9, 9}, [callback](auto &&...) { callback(); });
        });
        addRow("frame handler",
               [](App &app, Callback callback) { app.view.onFrame([callback](auto &&...) { callback(); }); });
        addRow("selection", [](App &app, Callback callback) {
            relais::Selection(*app.stage).onChanged(callback);
            relais::Selection(*app.stage).selectAll(app.view);
        });
        addRow("action of the item", [](App &app, Callback callback) {
            app.dragger.onAction("begin", [callback](auto &&) { callback(); });
            press(app.window.get(), {150, 150});
        });
    }

    void destroyInsideAnyCallback() {
        QFETCH(CallbackInstaller, installCallback);
        for (Part first : {Stage, View, Widget, Item, Window, Engine}) {
            App app;
            bool hasRun = false;
            installCallback(app, [&] {
                if (std::exchange(hasRun, true))
                    return;
                app.keepDrawThreadBusy();
                for (int step = 0; step < PartCount; ++step) {
                    // Qt Quick still accesses the window that delivers an event or prepares a frame.
                    if (const Part part = Part((first + step) % PartCount); part == Window)
                        app.window.release()->deleteLater();
                    else
                        app.destroy(part);
                }
            });
            QTRY_VERIFY(hasRun);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            QCOMPARE(app.gestureEndCount.use_count(), 1);
        }
    }

    void destroyStageInsideItemAction() {
        App app;
        app.dragger.onAction("begin", [&](const relais::Event &) { app.destroy(Stage); });
        drag(app.window.get(), {150, 150}, {160, 160});
        QVERIFY(!app.stage);
        QTRY_COMPARE(colorAt(app.window->grabWindow(), 200, 200), "#ffffff");
    }

    void anItemMayShrinkHideAndChangeWindows() {
        App app;
        QTRY_COMPARE(colorAt(app.window->grabWindow(), 200, 200), "#ff0000");
        for (QSizeF size : {QSizeF(0, 0), QSizeF(-5, 10), QSizeF(300, 300)}) {
            app.item->setSize(size);
            app.widget->resize(size.toSize());
            app.stage->finishFrame();
        }
        app.item->setVisible(false);
        app.stage->addRect({190, 190, 20, 20}).setFill(Qt::blue);
        QCoreApplication::processEvents();

        QQuickWindow other;
        other.resize(300, 300);
        other.show();
        app.item->setParentItem(other.contentItem());
        app.item->setVisible(true);
        QTRY_COMPARE(colorAt(other.grabWindow(), 200, 200), "#0000ff");
        QCOMPARE(colorAt(other.grabWindow(), 150, 150), "#ff0000");
        QTRY_COMPARE(colorAt(app.widget->grab().toImage(), 200, 200), "#0000ff");
    }

    void anItemThatLeavesItsWindowInMidDragCancels() {
        App app;
        QQuickWindow other;
        press(app.window.get(), {150, 150});
        app.item->setParentItem(other.contentItem());
        QCOMPARE(*app.gestureEndCount, 1);
        QCOMPARE(app.dragger.state(), "Idle");
        move(app.window.get(), {160, 160}, Qt::LeftButton);
        release(app.window.get(), {160, 160});
        QCOMPARE(*app.gestureEndCount, 1);
    }

    void itemViewHasAHandle() {
        App app;
        relais::View view;
        app.dragger.onAction("begin", [&](const relais::Event &event) { view = event.view(); });
        click(app.window.get(), {150, 150});
        QVERIFY(view.isValid() && view.setZoom(2) && view.centerOn({100, 100}));
        QCOMPARE(app.item->property("origin"), QPointF(25, 25));
        app.destroy(Item);
        QVERIFY(!view.isValid());
    }

    void destroyQmlObjectsInAnyOrder() {
        const QStringList names{"scene",    "view",   "box",    "arrow",   "point", "style",
                                "rows",     "shapes", "value",  "updater", "tool",  "select",
                                "observer", "layers", "custom", "engine",  "root"};
        for (const QString &first : names) {
            auto engine = std::make_unique<QQmlEngine>();
            QQuickWindow window;
            window.resize(300, 300);
            QQmlComponent component(engine.get(), QUrl::fromLocalFile(fixture("Everything.qml")));
            std::unique_ptr<QQuickItem> root(qobject_cast<QQuickItem *>(component.create()));
            QVERIFY2(root, qPrintable(component.errorString()));
            root->setParentItem(window.contentItem());
            window.show();
            QCoreApplication::processEvents();
            press(&window, {20, 20});
            move(&window, {25, 25}, Qt::LeftButton);
            QCOMPARE(evaluate(root.get(), "tool.state"), "Dragging");
            if (first == "engine")
                engine.reset();
            else if (first == "root")
                root.reset();
            else
                delete evaluate(root.get(), first).value<QObject *>();
            move(&window, {30, 30}, Qt::LeftButton);
            release(&window, {30, 30});
            drag(&window, {105, 105}, {150, 150});
            QVERIFY(!window.grabWindow().isNull());
        }
    }

    void staleAndForeignHandlesReportErrors() {
        using namespace relais;
        relais::Stage stage;
        relais::Stage other;
        Errors errors(stage);
        QObject host;
        QObject otherHost;
        const relais::View view = stage.attach(&host);
        const relais::View foreignView = other.attach(&otherHost);
        const relais::View closed = stage.attach(&otherHost);
        const Graphic box = stage.addRect({0, 0, 9, 9});
        const Graphic foreign = other.addRect({0, 0, 9, 9});
        const Graphic freed = stage.addGroup();
        const Node node = box.node();
        const Node removed = stage.addNode();
        const Interactor tool = view.addTool(Tool::Rect);
        const Interactor foreignTool = foreignView.addTool(Tool::Rect);
        const Interactor removedTool = view.addTool(Tool::Line);
        QVERIFY(freed.remove() && removed.remove() && removedTool.remove());
        closed.detach();
        stage.frame();
        // These reuse the freed slots.
        stage.addGroup();
        stage.addNode();
        stage.attach(&otherHost);
        view.addTool(Tool::Line);

#define VERIFY_REJECTED(call, cause)                                                                                   \
    QVERIFY(!(call));                                                                                                  \
    QCOMPARE(errors.size(), 1);                                                                                        \
    VERIFY_CONTAINS(errors.first(), cause);                                                                            \
    errors.clear()
        VERIFY_REJECTED(box.setParent(other.root()), "another stage");
        VERIFY_REJECTED(box.stackAbove(foreign), "another stage");
        VERIFY_REJECTED(box.useStyle(other.addStyle({})), "another stage");
        VERIFY_REJECTED(stage.addArrow(box, other.addPoint({})), "another stage");
        VERIFY_REJECTED(view.setRoot(foreign), "another stage");
        VERIFY_REJECTED(Selection(stage).add(foreign), "another stage");
        VERIFY_REJECTED(Selection(stage).selectAll(foreignView), "another stage");
        VERIFY_REJECTED(Versioned(box).addDependency(foreign), "another stage");
        VERIFY_REJECTED(node.setVisibleIn(foreignView, false), "another stage");
        VERIFY_REJECTED(node.setLayerIn(foreignView, 1), "another stage");
        VERIFY_REJECTED(node.setInteractor(foreignTool), "another stage");
        VERIFY_REJECTED(observeWith(stage, foreignTool), "another stage");
        VERIFY_REJECTED(setToolOption(tool, "group", QVariant::fromValue(other.root())), "another stage");
        VERIFY_REJECTED(freed.setPosition({1, 1}), "");
        VERIFY_REJECTED(box.setParent(freed), "");
        VERIFY_REJECTED(removed.setName("removed"), "node");
        VERIFY_REJECTED(removedTool.setEnabled(false), "interactor");
        VERIFY_REJECTED(closed.setZoom(2), "view");
        VERIFY_REJECTED(node.setVisibleIn(closed, false), "view");
        VERIFY_REJECTED(node.setVisibleIn({}, false), "null");
#undef VERIFY_REJECTED
        QVERIFY(Selection(stage).selectAll(view) && Selection(stage).contains(box));
    }

    void failingErrorHandlerDoesNotRecurse() {
        relais::Stage stage;
        const relais::Node removedNode = stage.addNode();
        removedNode.remove();
        int callCount = 0;
        stage.onError([&](const QString &message) {
            ++callCount;
            removedNode.setName(message);
        });
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("node"));
        QVERIFY(!stage.addInstance({}));
        QCOMPARE(callCount, 1);
        VERIFY_CONTAINS(relais::lastError(), "null");
    }

    void stageMayHaveStaticLifetime() {
        static relais::Stage stage;
        static const relais::Pattern pattern = relais::Pattern::load(fixture("Drag.xml"));
        static const relais::Registration observer = relais::observe(stage, [](auto &&...) {});
        static const relais::Transaction open(stage, "Never committed");
        QVERIFY(stage.qmlObject() && stage.addRect({0, 0, 9, 9}).node().setInteractor(pattern));
    }
};

QTEST_MAIN(TestLifetimes)
#include "tst_lifetimes.moc"
