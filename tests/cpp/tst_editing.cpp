// The stock tools, the selection and the history from C++, and the editor of the README.
#include "support.h"

#include <QtCore/QRegularExpression>
#include <QtGui/QUndoStack>
#include <QtQml/QQmlApplicationEngine>

using namespace relais;

class TestEditing : public QObject {
    Q_OBJECT

    static void moveAsOneStep(Stage &stage, Graphic graphic, double x) {
        Transaction step(stage, "Move");
        graphic.setPosition({x, 0});
        step.commit();
    }

private slots:
    void editorExampleWorksInThirtyLines() {
        QTest::failOnWarning(QRegularExpression("Editor.qml|relais", QRegularExpression::CaseInsensitiveOption));
        QFile file(RELAIS_SOURCE_DIR "/examples/editor/Editor.qml");
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(file.readAll().count('\n') <= 30);
        QQmlApplicationEngine engine(file.fileName());
        auto *window = qobject_cast<QQuickWindow *>(engine.rootObjects().value(0));
        QVERIFY(window && QTest::qWaitForWindowActive(window));
        const auto pixelColor = [&](int x, int y) { return colorAt(window->grabWindow(), x, y); };

        drag(window, {150, 120}, {150, 370});
        QCOMPARE(evaluate(window, "box.y"), 330);
        QTest::keyClick(window, 'e');
        drag(window, {600, 50}, {700, 150});
        QTRY_COMPARE(pixelColor(650, 100), "#ffd700");
        QTest::keyClick(window, 'a');
        drag(window, {650, 100}, {450, 270});
        QVERIFY(evaluate(window, "scene.selection[0].to === dot").toBool());
        QTRY_VERIFY(window->title().startsWith("select *"));

        for (int step = 0; step < 3; ++step)
            QTest::keyClick(window, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(evaluate(window, "box.y"), 80);
        QVERIFY(evaluate(window, "scene.clean").toBool());
        QTRY_COMPARE(pixelColor(650, 100), "#ffffff");
    }

    void eachToolCreatesItsShapeKind() {
        using Kind = Graphic::Kind;
        const std::pair<Tool, Kind> tools[] = {{Tool::Rect, Kind::Rect},       {Tool::Ellipse, Kind::Ellipse},
                                               {Tool::Line, Kind::Line},       {Tool::Polyline, Kind::Polyline},
                                               {Tool::Polygon, Kind::Polygon}, {Tool::Freehand, Kind::Path},
                                               {Tool::PointSet, Kind::Marker}};
        for (const auto &[tool, kind] : tools) {
            Stage stage;
            RenderWidget widget(stage);
            const Graphic group = stage.addGroup();
            const Interactor drawing = widget.view().addTool(
                tool, {{"stroke", QColor(255, 0, 0, 128)}, {"group", QVariant::fromValue(group)}});
            QList<Graphic> created;
            onCreated(drawing, this, [&](Graphic shape) { created << shape; });
            drag(&widget, {10, 10}, {90, 60});
            for (const QPointF corner : {QPointF(10, 90), QPointF(10, 90)})
                if (created.isEmpty())
                    click(&widget, corner);
            QCOMPARE(created, group.children());
            QCOMPARE(created.size(), 1);
            QCOMPARE(created[0].kind(), kind);
            QCOMPARE(created[0].style().stroke.color(), QColor(255, 0, 0, 128));
        }
    }

    void unknownOptionIsRejected() {
        Stage stage;
        Errors errors(stage);
        RenderWidget widget(stage);
        QVERIFY(!widget.view().addTool(Tool::Rect, {{"colour", "red"}}));
        VERIFY_CONTAINS(errors.text(), "the rect tool has no option \"colour\"");
        drag(&widget, {10, 10}, {90, 60});
        QVERIFY(stage.root().children().isEmpty());
    }

    void anOptionOfTheWrongTypeOrRangeIsRejected() {
        Stage stage;
        Errors errors(stage);
        RenderWidget widget(stage);
        const Interactor tool = widget.view().addTool(Tool::Rect);
        QVERIFY(setToolOption(tool, "grid", 10) && setToolOption(tool, "grid", 2.5f));
        QVERIFY(setToolOption(tool, "fill", "red") && setToolOption(tool, "fill", QColor(Qt::red)));
        QVERIFY(setToolOption(tool, "cosmetic", true));
        QVERIFY(setToolOption(tool, "group", QVariant::fromValue(stage.root())));

        QVERIFY(!setToolOption(tool, "grid", "coarse"));
        VERIFY_CONTAINS(errors.last(), "setToolOption(): the option grid must be a number, got \"coarse\"");
        QVERIFY(!setToolOption(tool, "grid", -1));
        VERIFY_CONTAINS(errors.last(), "grid must be finite and not negative, got -1");
        for (const QVariant &value :
             {QVariant(true), QVariant(), QVariant(QPointF()), QVariant::fromValue(stage.root())})
            QVERIFY(!setToolOption(tool, "grid", value));
        QVERIFY(!setToolOption(tool, "group", 1));
        QVERIFY(!setToolOption(tool, "maximumZoom", 4));
    }

    void selectionAndEditsNotifyCallbacks() {
        Stage stage;
        RenderWidget widget(stage);
        widget.view().addTool(Tool::Select, {{"grid", 10}});
        const Graphic box = stage.addRect({0, 0, 50, 50});
        const Graphic locked = stage.addRect({0, 0, 200, 200});
        box.setFill(Qt::red);
        locked.setFill(Qt::blue);
        locked.setLocked(true);
        const Selection selection(stage);
        QList<FinishedEdit> edits;
        int selectionChangeCount = 0;
        int hoverChangeCount = 0;
        auto context = std::make_unique<QObject>();
        selection.onChanged(context.get(), [&] { ++selectionChangeCount; });
        selection.onHoverChanged(context.get(), [&] { ++hoverChangeCount; });
        History(stage).onEditFinished(context.get(), [&](const FinishedEdit &edit) { edits << edit; });

        move(&widget, {25, 25});
        QCOMPARE(selection.hovered(), box);
        QTRY_COMPARE(hoverChangeCount, 1);
        drag(&widget, {25, 25}, {58, 25});
        QCOMPARE(box.position(), QPointF(30, 0));
        QCOMPARE(selection.graphics(), QList{box});
        QTRY_COMPARE(selectionChangeCount, 1);
        selection.add(locked);
        QVERIFY(selection.deleteGraphics());
        QCOMPARE(edits.size(), 2);
        QCOMPARE(edits[0].text, "Move");
        QCOMPARE(edits[0].changed, QList{box});
        QCOMPARE(edits[1].removed, QList{box});

        context.reset();
        stage.undo();
        QVERIFY(selection.contains(box));
        QCOMPARE(edits.size(), 2);
    }

    void transactionsAndCommands() {
        Stage stage;
        Errors errors(stage);
        const History history(stage);
        const Graphic box = stage.addRect({0, 0, 10, 10});
        int count = 0;
        for (const bool shouldCommit : {false, true}) {
            Transaction step(stage, "Both");
            box.moveBy({5, 0});
            history.pushCommand(
                "Count", [&] { ++count; }, [&] { --count; });
            if (shouldCommit)
                step.commit();
        }
        QVERIFY(!history.pushCommand(
            "Throws", [] { throw std::runtime_error("full disk"); }, [] {}));
        VERIFY_CONTAINS(errors.text(), "full disk");
        QVERIFY(count == 1 && box.position().x() == 5 && !history.isClean());
        QCOMPARE(history.undoText(), "Both");
        stage.undo();
        QVERIFY(count == 0 && box.position().x() == 0 && history.isClean() && !history.canUndo());
    }

    void stepsInterleaveWithQUndoStackCommands() {
        Stage stage;
        const History history(stage);
        const Graphic box = stage.addRect({0, 0, 10, 10});
        auto stack = std::make_unique<QUndoStack>();
        history.setUndoStack(stack.get());
        moveAsOneStep(stage, box, 1);
        stack->push(new QUndoCommand("Application command"));
        moveAsOneStep(stage, box, 2);
        QCOMPARE(stack->count(), 3);

        stage.frame();
        int changeCount = 0;
        history.onChanged(this, [&] { ++changeCount; });
        stack->undo();
        QCOMPARE(box.position().x(), 1);
        QCOMPARE(history.undoText(), "Application command");
        QTRY_COMPARE(changeCount, 1);
        QVERIFY(stage.undo() && stage.undo() && !stage.undo());
        QVERIFY(box.position().x() == 0 && stack->isClean());
        stack->setIndex(3);
        QCOMPARE(box.position().x(), 2);

        stack.reset();
        moveAsOneStep(stage, box, 3);
        QVERIFY(stage.undo() && !stage.undo());
        QCOMPARE(box.position().x(), 2);
    }

    void aQUndoStackOutlivesItsStage() {
        QUndoStack stack;
        {
            Stage stage;
            History(stage).setUndoStack(&stack);
            moveAsOneStep(stage, stage.addRect({0, 0, 10, 10}), 1);
        }
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("the stage has been destroyed"));
        stack.undo();
        QCOMPARE(stack.index(), 0);
    }
};

QTEST_MAIN(TestEditing)
#include "tst_editing.moc"
