// Runs tests/qml/tst_random_editing.qml, which needs a proxy model and a QUndoStack from C++.

#include "editing_fixture.h"

#include <QtQml/QQmlEngine>
#include <QtQuickTest/quicktest.h>

class Host : public QObject {
    Q_OBJECT

public:
    /// Calls `run(fixture)` for each seed, and returns the number of failed seeds. `run` returns the object to delete.
    Q_INVOKABLE int runSeeds(QJSValue run) {
        return ::runSeeds([&](const RunParameters &parameters) {
            EditingFixture fixture(parameters);
            s_fixture = &fixture;
            // Random calls are often invalid, so QML warnings go to the log of the run.
            const QtMessageHandler previousHandler = qInstallMessageHandler(
                [](QtMsgType, const QMessageLogContext &, const QString &message) { s_fixture->logError(message); });
            const QJSValue editor = run.call({qjsEngine(this)->toScriptValue<QObject *>(&fixture)});
            if (!editor.isQObject())
                fixture.fail("the run returned " + editor.toString());
            delete editor.toQObject();
            processDeferredDeletions();
            qInstallMessageHandler(previousHandler);
            return fixture.getFailure();
        });
    }

    Q_INVOKABLE void processDeferredDeletions() { QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete); }

public Q_SLOTS:
    void applicationAvailable() { qmlRegisterSingletonInstance("RelaisTest", 1, 0, "Host", this); }

private:
    static inline EditingFixture *s_fixture = nullptr;
};

QUICK_TEST_MAIN_WITH_SETUP(random_editing, Host)
#include "random_editing_host.moc"
