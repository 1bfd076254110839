// Every call that reads or writes a file accepts every path and URL format, in any locale.
#include "support.h"

#include <QtCore/QTemporaryDir>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>

using namespace relais;

namespace {

const QString directoryName = QStringLiteral("Tür #1 100%");
const QString stem = directoryName + QStringLiteral("/é #2.");

const char *const scene = R"(
import Relais
RenderWindow {
    id: view
    width: 50; height: 50
    stage: Stage {
        id: scene
        ImageShape { id: image }
        TextShape { id: label }
        RectShape { interactor: Interactor { id: tool } }
    }
    Recorder { id: recorder }
    Player { id: player }
)"
#if RELAIS_LEGACY
                          R"(
    GlobalInteraction { id: global; LegacyMachine { id: machine; toolName: "idler" } }
    Migration { id: migration }
)"
#endif
                          "}";

} // namespace

class TestPaths : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> directory;
    const QString initialDirectory = QDir::currentPath();

    /// Returns the location of the file with `extension`, in the current row's path format.
    QString fileLocation(const QString &extension) const {
        QFETCH_GLOBAL(QString, pathFormat);
        const QString path = directory->filePath(stem + extension);
        const QUrl url = QUrl::fromLocalFile(path);
        const QString encoded = QString::fromLatin1(QUrl::toPercentEncoding(stem + extension, "/"));
        return QHash<QString, QString>{
            {"path", path},
            {"relative path", stem + extension},
            {"URL", url.toString()},
            {"encoded URL", url.toString(QUrl::FullyEncoded)},
            {"joined URL", QUrl::fromLocalFile(directory->path()).toString() + '/' + stem + extension},
            {"resource", ":/" + stem + extension},
            {"resource URL", "qrc:/" + stem + extension},
            {"encoded resource URL", "qrc:///" + encoded}}
            .value(pathFormat);
    }

    bool isWritable() const {
        QFETCH_GLOBAL(QString, pathFormat);
        return !pathFormat.contains("resource");
    }

    /// Verifies that `write` creates the file with `extension` if and only if the path format is writable.
    void verifyWrite(const QString &extension, const std::function<bool()> &write) {
        if (!isWritable())
            QTest::ignoreMessage(QtWarningMsg, QRegularExpression("only local files can be written"));
        QVERIFY2(write() == isWritable(), qPrintable(extension + ": " + lastError()));
        QCOMPARE(QFile::exists(directory->filePath(stem + extension)), isWritable());
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("pathFormat");
        for (const char *pathFormat : {"path", "relative path", "URL", "encoded URL", "joined URL", "resource",
                                       "resource URL", "encoded resource URL"})
            QTest::newRow(pathFormat) << pathFormat;
    }

    void initTestCase() { QLocale::setDefault(QLocale::German); }

    void init() {
        QTest::failOnWarning(QRegularExpression("."));
        directory = std::make_unique<QTemporaryDir>();
        QVERIFY(QDir(directory->path()).mkdir(directoryName));
        for (const QString &name : QDir(":/" + directoryName).entryList())
            QVERIFY(QFile::copy(":/" + directoryName + '/' + name, directory->filePath(directoryName + '/' + name)));
    }

    void cleanup() { QDir::setCurrent(initialDirectory); }

    void cppAcceptsPathFormat() {
        QDir::setCurrent(directory->path());
        Stage stage;
        QObject host;
        const View view = stage.attach(&host);
        QCOMPARE(Pattern::load(fileLocation("pattern")).errorString(), "");
        QCOMPARE(Config::load(fileLocation("config")).errorString(), "");
        QVERIFY(stage.addNode().setInteractor(fileLocation("pattern"), fileLocation("config")));
        QVERIFY(view.addTool(fileLocation("pattern"), {fileLocation("config")}));
        QVERIFY(stage.load(fileLocation("json")) && stage.load(QUrl(fileLocation("json"))));
        QCOMPARE(stage.root().children().first().position(), QPointF(1.5, 2.25));
        QVERIFY(stage.importSvg(fileLocation("svg")) && stage.importSvg(QUrl(fileLocation("svg"))));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("`data` must be a TrueType or OpenType font"));
        QVERIFY(Text::registerFont(fileLocation("xpm")).isEmpty());
        Player player;
        QVERIFY(player.addView("main", &host) && player.play(fileLocation("jsonl")));

        verifyWrite("new.json", [&] { return stage.save(fileLocation("new.json")); });
        verifyWrite("url.json", [&] { return stage.save(QUrl(fileLocation("url.json"))); });
        verifyWrite("new.png", [&] { return Export(stage).save(fileLocation("new.png")); });
        verifyWrite("new.jsonl", [&] { return Recorder().start(fileLocation("new.jsonl")); });
#if RELAIS_LEGACY
        QVERIFY(GlobalInteraction().load(fileLocation("legacy")));
        verifyWrite("traffic", [&] { return Migration::saveTrafficReport(fileLocation("traffic")); });
#endif
    }

    void qmlAcceptsPathFormat_data() {
        QTest::addColumn<QString>("wrapper");
        QTest::newRow("string") << "String";
        QTest::newRow("resolved url") << "Qt.resolvedUrl";
    }

    void qmlAcceptsPathFormat() {
        QFETCH(QString, wrapper);
        QQmlEngine engine;
        QQmlComponent component(&engine);
        component.setData(scene, QUrl::fromLocalFile(directory->filePath("Main.qml")));
        const std::unique_ptr<QObject> root(component.create());
        QVERIFY2(root, qPrintable(component.errorString()));
        // Only a valid URL can be resolved.
        if (fileLocation({}).startsWith(':'))
            wrapper = "String";
        const auto evaluateScript = [&](const QString &script, const QString &extension) {
            return evaluate(root.get(),
                            QString(script).replace("FILE", wrapper + "('" + fileLocation(extension) + "')"));
        };
        QCOMPARE(evaluateScript("image.source = FILE; image.width > 0", "xpm"), true);
        QCOMPARE(evaluateScript("tool.pattern = FILE; tool.state", "pattern"), "Idle");
        QCOMPARE(evaluateScript("tool.configs = [FILE]; tool.errorString", "config"), "");
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("`data` must be a TrueType or OpenType font"));
        evaluateScript("label.fontSource = FILE", "xpm");
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("RectShape: a load removed this graphic"));
        QCOMPARE(evaluateScript("scene.load(FILE) && scene.root.childGraphics()[0].y", "json"), 2.25);
        QCOMPARE(evaluateScript("scene.importSvg(FILE) !== null", "svg"), true);
        QCOMPARE(evaluateScript("player.addView('main', view) && player.play(FILE)", "jsonl"), true);

        const auto verifyScript = [&](const QString &script, const QString &extension) {
            verifyWrite(extension, [&] { return evaluateScript(script, extension).toBool(); });
        };
        verifyScript("scene.save(FILE)", "new.json");
        verifyScript("scene.exportTo(FILE)", "new.svg");
        verifyScript("view.exportTo(FILE)", "new.png");
        verifyScript("recorder.start(FILE)", "new.jsonl");
#if RELAIS_LEGACY
        QCOMPARE(evaluateScript("global.files = [FILE]; machine.name = 'idle'; machine.stateName", "legacy"), "only");
        verifyScript("migration.saveTrafficReport(FILE)", "traffic");
#endif
    }
};

QTEST_MAIN(TestPaths)
#include "tst_paths.moc"
