// A stage's history on an app's QUndoStack: clean marks, loads, and callbacks that run while the stack moves.
#include "support.h"

#include <QtCore/QTemporaryDir>
#include <QtGui/QUndoStack>

using namespace relais;

namespace {

void commitMove(Stage &stage, Graphic graphic) {
    Transaction transaction(stage, "Move");
    graphic.moveBy({5, 0});
    transaction.commit();
}

class FunctionCommand : public QUndoCommand {
public:
    FunctionCommand(std::function<void()> redo, std::function<void()> undo)
        : QUndoCommand("App"), m_redo(std::move(redo)), m_undo(std::move(undo)) {}
    void redo() override { m_redo(); }
    void undo() override { m_undo(); }

private:
    std::function<void()> m_redo;
    std::function<void()> m_undo;
};

struct Document {
    explicit Document(QUndoStack *stack) { history.setUndoStack(stack); }
    bool save() { return stage.save(directory.filePath("stage.json")); }
    void move() { commitMove(stage, box); }

    QTemporaryDir directory;
    Stage stage;
    History history{stage};
    Graphic box = stage.addRect({0, 0, 10, 10});
};

} // namespace

class TestUndoStack : public QObject {
    Q_OBJECT

private slots:
    void aStageStaysModifiedWhenItGetsOrLosesAStack() {
        Document document(nullptr);
        document.move();
        {
            QUndoStack stack;
            document.history.setUndoStack(&stack);
            QVERIFY(!document.history.isClean());
            QVERIFY(!stack.isClean());
        }
        QVERIFY(!document.history.isClean());
        document.box.setPosition({0, 0});
        QVERIFY(document.history.isClean());
    }

    void aSaveDuringACancelledDragLeavesTheStageModified() {
        Document document(nullptr);
        document.box.setFill(Qt::red);
        QObject host;
        const View view = document.stage.attach(&host);
        view.addTool(Tool::Select);
        view.dispatch(Event::press({5, 5}));
        view.dispatch(Event::move({105, 5}, Qt::LeftButton));
        QVERIFY(document.save() && document.history.isClean());
        view.interrupt();
        QVERIFY(!document.history.isClean());
    }

    void theStackIsCleanOnlyWhenAllItsDocumentsAreSaved() {
        QUndoStack stack;
        Document first(&stack);
        Document second(&stack);
        first.move();
        second.move();
        QVERIFY(first.save());
        QVERIFY(first.history.isClean() && !second.history.isClean() && !stack.isClean());
        QVERIFY(second.save());
        QVERIFY(stack.isClean());

        stack.push(new QUndoCommand("App"));
        first.move();
        QVERIFY(first.save());
        QVERIFY(first.history.isClean() && !stack.isClean());
        second.move();
        stack.setClean();
        QVERIFY(second.history.isClean());
    }

    void aLoadDiscardsOnlyTheStepsOfItsStage() {
        QUndoStack stack;
        Document first(&stack);
        Document second(&stack);
        int undoCount = 0;
        stack.push(new FunctionCommand([] {}, [&] { ++undoCount; }));
        first.move();
        second.move();
        first.move();
        QVERIFY(first.stage.loadJson(first.stage.toJson()));
        const QByteArray loaded = first.stage.toJson();

        QVERIFY(first.stage.undo());
        QCOMPARE(second.box.position().x(), 0);
        QCOMPARE(first.history.undoText(), "App");
        QVERIFY(first.stage.undo() && !first.stage.undo());
        QCOMPARE(undoCount, 1);
        stack.setIndex(stack.count());
        QCOMPARE(second.box.position().x(), 5);
        QCOMPARE(first.stage.toJson(), loaded);
    }

    void aListenerMayLoadOrEditDuringAnUndo_data() {
        QTest::addColumn<bool>("loads");
        QTest::addColumn<bool>("callsStack");
        for (const bool loads : {false, true})
            for (const bool callsStack : {false, true})
                QTest::addRow("loads=%d callsStack=%d", loads, callsStack) << loads << callsStack;
    }
    void aListenerMayLoadOrEditDuringAnUndo() {
        QFETCH(bool, loads);
        QFETCH(bool, callsStack);
        QUndoStack stack;
        Document document(&stack);
        for (int index = 0; index < 3; ++index)
            document.move();
        document.history.onEditFinished([&](const FinishedEdit &edit) {
            if (edit.cause == FinishedEdit::Undo && loads)
                document.stage.loadJson(document.stage.toJson());
            else if (edit.cause == FinishedEdit::Undo)
                document.move();
        });
        if (callsStack)
            stack.undo();
        else
            document.stage.undo();
        QCOMPARE(stack.count(), loads ? 0 : 3);
        QCOMPARE(stack.index(), stack.count());
        QCOMPARE(document.history.isClean(), loads);
    }

    void aCommandMayLoadASnapshot() {
        QUndoStack stack;
        Document document(&stack);
        document.move();
        const QByteArray before = document.stage.toJson();
        document.box.setFill(Qt::red);
        const QByteArray after = document.stage.toJson();
        stack.push(
            new FunctionCommand([&] { document.stage.loadJson(after); }, [&] { document.stage.loadJson(before); }));
        stack.undo();
        QCOMPARE(document.stage.toJson(), before);
        stack.redo();
        QCOMPARE(document.stage.toJson(), after);
        QCOMPARE(stack.count(), 1);
    }

    void aCommandMayUseTransactions() {
        QUndoStack stack;
        Document document(&stack);
        const auto moveTo = [&](double x) {
            return [&document, x] {
                Transaction transaction(document.stage, "Inner");
                document.box.setPosition({x, 0});
                transaction.commit();
            };
        };
        stack.push(new FunctionCommand(moveTo(7), moveTo(0)));
        for (int round = 0; round < 2; ++round) {
            stack.undo();
            QCOMPARE(document.box.position().x(), 0);
            stack.redo();
            QCOMPARE(document.box.position().x(), 7);
            QVERIFY(document.stage.undo() && document.stage.redo());
            QCOMPARE(document.history.undoText(), "App");
            QVERIFY(!document.history.canRedo());
        }
    }

    void amendedStepsMergeOnlyAtTheTopOfTheStack() {
        QUndoStack stack;
        Document document(&stack);
        const auto slideTo = [&](double x) {
            Transaction transaction(document.stage, "Slide");
            document.box.setPosition({x, 0});
            QVERIFY(transaction.amend());
        };
        slideTo(1);
        slideTo(0);
        QVERIFY(stack.count() == 0 && stack.isClean());
        slideTo(1);
        slideTo(2);
        QCOMPARE(stack.count(), 1);
        document.history.closeStep();
        slideTo(3);
        stack.push(new QUndoCommand("Slide"));
        slideTo(4);
        QCOMPARE(stack.count(), 4);
    }

    void anUndoThatCannotRestoreReportsAndReturnsFalse() {
        QUndoStack stack;
        Document document(&stack);
        Errors errors(document.stage);
        document.move();
        document.box.remove();
        QVERIFY(!document.stage.undo());
        VERIFY_CONTAINS(errors.text(), "could not be restored");
    }
};

QTEST_MAIN(TestUndoStack)
#include "tst_undo_stack.moc"
