#pragma once

#include "support.h"

#include <QtQuick/QQuickItem>
#include <QtWidgets/QWidget>

/// A widget that logs the mouse events which reach it.
struct LoggingWidget : QWidget {
    QStringList receivedEvents;
    void mousePressEvent(QMouseEvent *) override { receivedEvents << "press"; }
    void mouseMoveEvent(QMouseEvent *) override { receivedEvents << "move"; }
    void mouseReleaseEvent(QMouseEvent *) override { receivedEvents << "release"; }
};

/// A stage on a widget, a window or a RenderWindow, whose interactors log their actions.
struct InputFixture {
    explicit InputFixture(const QString &kind) {
        if (kind == "widget") {
            widget = std::make_unique<LoggingWidget>();
            widget->setAttribute(Qt::WA_AcceptTouchEvents);
            widget->setMouseTracking(true);
            widget->resize(200, 200);
            widget->show();
            widget->setFocus();
            view = stage.attach(receiver = host = widget.get());
        } else if (kind == "window") {
            window = std::make_unique<QWindow>();
            window->resize(200, 200);
            window->show();
            view = stage.attach(receiver = host = window.get());
        } else {
            auto quick = showQml("Bare.qml", {{"stage", QVariant::fromValue(stage.qmlObject())}});
            host = quick->rootObject();
            window = std::move(quick);
            receiver = window.get();
        }
        isActive = QTest::qWaitForWindowActive(windowHandle());
    }

    QWindow *windowHandle() const { return widget ? widget->windowHandle() : window.get(); }

    relais::Interactor addInteractor(const relais::Pattern &pattern, const relais::Config &config,
                                     const QString &name = "tool") {
        const relais::Interactor interactor = stage.addNode(name).setInteractor(pattern, config);
        interactor.onAnyAction([this](const relais::Event &event) { log << event.name(); });
        return interactor;
    }
    relais::Interactor addDragInteractor(const QString &name = "drag") {
        return addInteractor(relais::Pattern::load(fixture("Drag.xml")),
                             relais::Config::load(fixture("DragConfig.xml")), name);
    }
    /// Adds an interactor that accepts every event of `eventClass` and appends it to `recordedEvents`.
    void recordEvents(const QString &eventClass) {
        const auto pattern =
            relais::PatternBuilder("Keep").startState("s").on(eventClass, "*", "s").action("keep").build();
        addInteractor(pattern, {}).onAction("keep", [this](const relais::Event &event) { recordedEvents << event; });
    }

    /// Returns the logged action names, separated by spaces, and clears the log.
    QString takeLog() { return std::exchange(log, {}).join(' '); }

    bool isActive = false;
    QStringList log;
    QList<relais::Event> recordedEvents;
    relais::Stage stage;
    Errors errors{stage};
    relais::View view;
    std::unique_ptr<LoggingWidget> widget;
    std::unique_ptr<QWindow> window;
    /// The object that Qt delivers events to.
    QObject *receiver = nullptr;
    /// The widget, window or item that the view is attached to.
    QObject *host = nullptr;
};
