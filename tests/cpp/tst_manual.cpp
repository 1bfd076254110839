// The manual's samples run, and its references are complete.
#include "support.h"

#include <QtCore/QBuffer>
#include <QtCore/QDir>
#include <QtCore/QRegularExpression>
#include <QtGui/QPainter>
#include <QtGui/QPdfWriter>
#include <QtGui/QStandardItemModel>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>

namespace {

const QDir Project(RELAIS_SOURCE_DIR);

QString readFile(const QString &path) {
    QFile file(Project.filePath(path));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        qFatal("Cannot read %s", qPrintable(file.fileName()));
    return file.readAll();
}

QStringList listFiles(const QString &directory, const QString &pattern) {
    return QDir(Project.filePath(directory))
        .entryList({pattern})
        .replaceInStrings(QRegularExpression("^"), directory + "/");
}

QList<QRegularExpressionMatch> findMatches(const QString &pattern, const QString &text) {
    QList<QRegularExpressionMatch> found;
    for (const auto &match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found << match;
    return found;
}

QStringList findCaptures(const QString &pattern, const QString &text) {
    QStringList found;
    for (const auto &match : findMatches(pattern, text))
        found << match.captured(1);
    return found;
}

/// The code blocks of a page that name no file. Those that do are compared with it by the tests of `relais-cli`.
QStringList unquotedSamples(const QString &page, const QString &language) {
    return findCaptures("(?<!-->\n)^```" + language + "\n([\\s\\S]*?)^```", readFile(page));
}

QStringList listPages() { return listFiles("docs", "*.md") << "README.md"; }

QStringList namesInCode(const QString &markdown) {
    return findCaptures("(\\w+)", findCaptures("`(.*?)`", markdown).join(' '));
}

/// Maps each name in a heading or a first table cell of `page` to the names in that section or row.
QHash<QString, QStringList> parseEntries(const QString &page) {
    QHash<QString, QStringList> entries;
    for (const char *entry : {"^### (.*)(?:\n(?!#).*)*", "^\\|(.*?)\\|.*"})
        for (const auto &match : findMatches(entry, readFile(page)))
            for (const QString &name : namesInCode(match.captured(1)))
                entries[name] += namesInCode(match.captured());
    return entries;
}

QStringList findUndocumented(const QHash<QString, QStringList> &reference, const QString &type,
                             const QStringList &members) {
    if (!reference.contains(type))
        return {type};
    QStringList missing;
    for (const QString &member : members)
        if (!reference[type].contains(member))
            missing << type + "." + member;
    return missing;
}

} // namespace

class TestManual : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(QRegularExpression("^(?!This plugin does not support)")); }

    void eachCppAndRustSampleIsTested() {
        const QString doctests = readFile("rust/relais/src/lib.rs");
        QStringList untested;
        for (const QString &page : listPages())
            if (!unquotedSamples(page, "cpp").isEmpty() ||
                (!unquotedSamples(page, "rust").isEmpty() && !doctests.contains(page)))
                untested << page;
        QCOMPARE(untested.join(' '), "");
    }

    void eachQmlSampleRuns_data() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QString>("check");
        const QHash<QString, QString> checks = {
            {"docs/interaction.md", "user.click(40, 20) && box.x === 10"},
            {"docs/layout.md", "data[0].childGraphics()[1].width === 184"},
            {"docs/models.md", "shapes.count === 2 && children[0].children[0].shown && children[1].count === 1"},
            {"docs/inspector.md", "children[1].snapshot.interactors[0].name === 'select'"},
            {"docs/scene.md", "pick(Qt.point(30, 130)).path.length === 2"},
            {"docs/start-qml.md", "user.drag(50, 50, 80, 50) && box.x === 70"},
            {"docs/undo.md", "setOpacity(0.5), setOpacity(0.25), scene.undo() && box.opacity === 1 && !scene.canUndo"},
            {"docs/versions.md", "area.value === 100 && box.x > 0"}};
        for (const QString &page : listPages())
            for (const QString &sample : unquotedSamples(page, "qml"))
                QTest::addRow("%s", qPrintable(page)) << sample << checks.value(page);
    }

    void eachQmlSampleRuns() {
        QFETCH(QString, sample);
        QFETCH(QString, check);
        QVERIFY2(!check.isEmpty(), "`checks` has no expression for this sample's page");
        QQmlEngine engine;
        relais::GestureDriver user;
        engine.rootContext()->setContextProperty("user", &user);
        QQmlComponent component(&engine);
        component.setData(sample.toUtf8(), QUrl::fromLocalFile(Project.filePath("docs/Sample.qml")));
        const std::unique_ptr<QObject> root(component.create());
        QVERIFY2(root, qPrintable(component.errorString()));
        user.setTarget(root.get());
        bool hasPassed = false;
        QTRY_VERIFY(hasPassed = hasPassed || evaluate(root.get(), check).toBool());
    }

    void theSceneSampleRuns() {
        relais::Stage stage;
        relais::Graphic box = stage.addRect({20, 20, 80, 40});
        box.setFill(Qt::red);
        relais::SharedPoint pin = stage.addPoint({200, 40});
        relais::Graphic arrow = stage.addArrow(box, pin);
        stage.addMarker({}).attach({arrow});
        stage.addInstance(box, {0, 100});

        relais::RenderWidget widget(stage);
        relais::Hit hit = widget.view().pick({30, 130});
        QCOMPARE(hit.graphic, box);
    }

    void theGraphicsViewSampleRuns() {
        relais::Stage stage;
        relais::Graphic box = stage.addRect({20, 20, 80, 40});
        box.setFill(Qt::red);
        relais::Text::label(box, "Pump"); // follows the box, as a child item would
        stage.addArrow(box, stage.addEllipse({200, 20, 40, 40}));

        relais::RenderWidget widget(stage);
        widget.view().addTool(relais::Tool::Select);   // select, move, resize, rotate and undo
        widget.view().addTool(relais::Tool::Navigate); // pan and zoom
        widget.show();

        drag(&widget, {60, 40}, {60, 140});
        QCOMPARE(box.position(), QPointF(20, 120));
        QCOMPARE(widget.view().pick({60, 140}).graphic.kind(), relais::Graphic::Kind::Text);
        QVERIFY(stage.undo());
        QCOMPARE(box.position(), QPointF(20, 20));
    }

    void theModelSampleRuns() {
        relais::Stage stage;
        QStandardItemModel table(1, 3);
        table.setData(table.index(0, 1), 30);
        table.setData(table.index(0, 2), 40);

        relais::ShapeOptions options;
        options.roles = {{"x", 1}, {"y", 2}}; // columns
        relais::ModelShapes shapes(stage.addGroup(), &table, options);
        QCOMPARE(shapes.graphicAt(0).position(), QPointF(30, 40));
    }

    void thePdfSampleRuns() {
        relais::Stage stage;
        const auto printedSize = [&] {
            QBuffer file;
            file.open(QIODevice::WriteOnly);
            QPdfWriter pdfWriter(&file);

            QPainter painter(&pdfWriter);
            relais::PainterKit kit(painter);
            relais::Export(stage).setScale(4).draw(kit);
            painter.end();
            return file.size();
        };
        stage.addRect({0, 0, 100, 100});
        const qint64 before = printedSize();
        stage.addEllipse({10, 10, 73, 37});
        QVERIFY(printedSize() > before + 20);
    }

    void theQmlReferenceIsComplete() {
        const auto reference = parseEntries("docs/reference-qml.md");
        // Types with no name in QML, and the entries that hold their members.
        const QHash<QString, QString> documentedNames = {
            {"Event", "event"}, {"QmlItem", "RenderWindow"}, {"QmlCell", "Cell"}, {"QmlObject", ""}};
        const QString types = readFile(QCoreApplication::applicationDirPath() + "/../lib/qml/Relais/plugin.qmltypes");
        QStringList missing;
        QStringList checkedTypes;
        for (const QString &component : types.split("Component {").mid(1)) {
            const QString className = findCaptures("name: \"(?:\\w+::)*(\\w+)\"", component).value(0);
            const QString type =
                documentedNames.value(className, findCaptures("\"Relais/(\\w+) ", component).value(0, className));
            QStringList members = findCaptures("(?:Property|Method|Signal) \\{\\s*name: \"(\\w+)\"", component);
            members += findCaptures("(\\w+)", findCaptures("values: \\[([^\\]]*)", component).join(' '));
            for (const QString &signal : findCaptures("notify: \"(\\w+)\"", component))
                members.removeAll(signal);
            const bool isQtClass = !findCaptures("^(Q[A-Z])", className).isEmpty();
            if (!type.isEmpty() && !isQtClass)
                missing += findUndocumented(reference, type, members);
            checkedTypes << type;
        }
        for (const QString &file : listFiles("qml", "*.qml"))
            missing += findUndocumented(
                reference, QFileInfo(file).baseName(),
                findCaptures("^    (?:(?:\\w+ )*property \\S+|function|signal) (\\w+)", readFile(file)));
        QVERIFY(checkedTypes.contains("Stage") && checkedTypes.contains("RenderWindow"));
        QCOMPARE(missing.join(' '), "");
    }

    void theCppReferenceIsComplete() {
        auto reference = parseEntries("docs/reference-cpp.md");
        const auto qml = parseEntries("docs/reference-qml.md");
        reference["Event"] += qml["event"];
        reference["GestureDriver"] += qml["GestureDriver"];
        reference["PainterKit"] += reference["DrawingKit"];
        for (QStringList &names : reference)
            for (QString name : QStringList(names)) {
                name.remove(QRegularExpression("^is(?=[A-Z])"));
                names << "set" + name.left(1).toUpper() + name.mid(1);
            }
        QStringList missing;
        QStringList checkedTypes;
        for (const QString &header : listFiles("cpp/include/relais", "*.h")) {
            const QString code = readFile(header).remove(QRegularExpression("//.*|namespace detail[\\s\\S]*?detail"));
            for (const auto &type : findMatches(
                     "^(?:template <.*> )?(?:class|struct) (?:RELAIS_\\w+ )?(\\w+).*\\{$([\\s\\S]*?)^(?:\\};|pr|Q_SIG)",
                     code)) {
                const QStringList methods = findCaptures(
                    "^    (?!using|explicit operator|friend)\\S[^(=\n]*?\\b([a-z]\\w*)\\(", type.captured(2));
                missing += findUndocumented(reference, type.captured(1), methods);
                checkedTypes << type.captured(1);
            }
            for (const QString &name :
                 findCaptures("^enum class (\\w+)", code) + findCaptures("^(?:\\S+ )?RELAIS_EXPORT .*?(\\w+)\\(", code))
                missing += findUndocumented(reference, name, {});
        }
        QVERIFY(checkedTypes.contains("Stage") && checkedTypes.contains("Value"));
        QCOMPARE(missing.join(' '), "");
    }
};

QTEST_MAIN(TestManual)
#include "tst_manual.moc"
