// Random editing through the C++ API. EditingFixture has the invariants, and names the variables that select seeds.

#include "editing_fixture.h"

#include <QtCore/QLoggingCategory>
#include <QtGui/QPainter>

using namespace relais;

namespace {

constexpr int MaxDepth = 3;

/// One seeded run. Values come from small domains, so that they often return to earlier ones.
///
/// The order in which C++ evaluates arguments is unspecified, so no call draws twice outside a braced list.
class Run {
public:
    explicit Run(const RunParameters &parameters)
        : m_fixture(parameters), m_stage(m_fixture.stage), m_history(m_stage), m_selection(m_stage) {
        buildScene();
        installCallbacks();
        m_fixture.begin();
    }

    QString execute() {
        while (m_fixture.nextOperation()) {
            m_callbackBudget = draw(4) == 0;
            runOneOf(m_operations);
            m_fixture.verifyClean();
        }
        m_callbackBudget = 0;
        m_fixture.verifyRepaint(m_view);
        for (const Interactor tool : m_tools)
            tool.reset();
        m_fixture.verifyFinalState();
        return m_fixture.getFailure();
    }

private:
    struct Operation {
        const char *name;
        int weight;
        std::function<void()> run;
    };
    using Operations = std::vector<Operation>;

    int draw(int count) { return m_fixture.drawIndex(count); }
    bool drawFlag() { return draw(2) == 1; }
    template <class T> T drawFrom(std::initializer_list<T> values) { return values.begin()[draw(int(values.size()))]; }
    QPointF drawPoint() { return QPointF{20.0 * draw(4), 20.0 * draw(4)}; }
    QPointF drawPointer() { return drawPoint() + QPointF(5, 5); }
    QSizeF drawSize() { return drawFrom({QSizeF(10, 10), QSizeF(20, 30)}); }
    QRectF drawRect() { return QRectF{drawPoint(), drawSize()}; }
    QPolygonF drawPolygon() { return QList<QPointF>{drawPoint(), drawPoint(), drawPoint()}; }
    QColor drawColor() { return drawFrom({QColor(Qt::red), QColor(Qt::green)}); }
    QString drawName() { return drawFrom<const char *>({"a", "b", "group", ""}); }
    QTransform drawTransform() { return drawFrom({QTransform(), QTransform().rotate(90), QTransform().scale(2, 1)}); }
    Style drawStyle() { return {drawColor(), QPen(Qt::black, 1 + draw(2))}; }
    SharedPoint drawSharedPoint() { return m_points[draw(int(m_points.size()))]; }
    End drawEnd() { return draw(3) > 0 ? End(drawGraphic()) : drawFlag() ? End(drawPoint()) : End(drawSharedPoint()); }

    QPainterPath drawPath() {
        QPainterPath path;
        path.addPolygon(drawPolygon());
        return path;
    }

    QImage drawImage() {
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(drawColor());
        return image;
    }

    /// A graphic in the scene that has one of `kinds`, or else any. Sometimes the previous one, which may be removed.
    Graphic drawGraphic(std::initializer_list<Graphic::Kind> kinds = {}) {
        if (kinds.size() == 0 && draw(4) == 0 && m_previous.isValid())
            return m_previous;
        QList<Graphic> graphics = m_stage.root().children();
        for (qsizetype index = 0; index < graphics.size(); ++index)
            if (graphics[index].kind() == Graphic::Kind::Group)
                graphics += graphics[index].children();
        QList<Graphic> matches = graphics;
        matches.removeIf([&](Graphic graphic) { return std::count(kinds.begin(), kinds.end(), graphic.kind()) == 0; });
        const QList<Graphic> &candidates = matches.isEmpty() ? graphics : matches;
        m_previous = candidates.isEmpty() ? Graphic() : candidates[draw(int(candidates.size()))];
        m_fixture.logDetail(
            QString("graphic %1, kind %2").arg(quint32(m_previous.id().object)).arg(int(m_previous.kind())));
        return m_previous;
    }

    Graphic drawGroup() { return draw(3) == 0 ? m_stage.root() : drawGraphic({Graphic::Kind::Group}); }
    Graphic drawChain() { return drawGraphic({Graphic::Kind::Line, Graphic::Kind::Polyline, Graphic::Kind::Polygon}); }
    Text drawText() { return Text(drawGraphic({Graphic::Kind::Text})); }
    Layout drawLayout() { return Layout(drawGraphic({Graphic::Kind::Group})); }
    Node drawNode() { return draw(3) == 0 ? m_stage.findNode(drawName()) : drawGraphic().node(); }

    void runOneOf(const Operations &operations) {
        int totalWeight = 0;
        for (const Operation &operation : operations)
            totalWeight += operation.weight;
        int remainder = draw(totalWeight);
        for (const Operation &operation : operations) {
            if ((remainder -= operation.weight) < 0) {
                m_fixture.logOperation(operation.name, m_depth);
                const QScopedValueRollback depth(m_depth, m_depth + 1);
                return operation.run();
            }
        }
    }

    /// Call it inside a transaction or an action.
    void runEdits() {
        for (int count = 1 + draw(3); count > 0; --count)
            runOneOf(draw(6) == 0 && m_depth < MaxDepth ? m_operations : m_edits);
    }

    void transact(const std::function<void(Transaction &)> &end) {
        Transaction transaction(m_stage, drawFlag() ? "First" : "Second");
        runEdits();
        end(transaction);
    }

    void runCallback(const char *name, const std::function<void()> &callback) {
        if (m_callbackBudget == 0)
            return;
        --m_callbackBudget;
        m_fixture.logOperation(name, m_depth);
        const QScopedValueRollback depth(m_depth, m_depth + 1);
        callback();
    }

    void pushCommand() {
        const Graphic graphic = drawGraphic();
        const auto otherOpacity = std::make_shared<double>(drawFrom({0.5, 1.0}));
        const auto swapOpacity = [=, id = m_fixture.createCommandId()] {
            m_fixture.toggleCommand(id);
            graphic.setOpacity(std::exchange(*otherOpacity, graphic.opacity()));
        };
        if (graphic.isValid())
            m_history.pushCommand("Command", swapOpacity, swapOpacity);
    }

    void selectTool() {
        const int index = draw(2) == 0 ? 0 : draw(int(m_tools.size()));
        m_fixture.logDetail(m_tools[index].name());
        for (int other = 0; other < m_tools.size(); ++other)
            m_tools[other].setEnabled(other == index);
    }

    void dragPointer() {
        const QPointF from = drawPointer(), to = drawPointer();
        m_driver.drag(from.x(), from.y(), to.x(), to.y());
    }

    void callDriver(bool (GestureDriver::*gesture)(double, double)) {
        const QPointF position = drawPointer();
        (m_driver.*gesture)(position.x(), position.y());
    }

    void buildScene() {
        const Graphic rows = m_stage.addGroup();
        rows.node().setName("rows");
        ShapeOptions options;
        options.size = {15, 15};
        m_modelShapes = std::make_unique<ModelShapes>(rows, m_fixture.getModel(), options);
        const Graphic group = m_stage.addGroup(), box = m_stage.addRect({0, 0, 30, 30});
        group.node().setName("group");
        box.node().setName("a");
        box.setFill(Qt::red);
        Text::label(box, "A");
        const Graphic ellipse = m_stage.addEllipse({40, 40, 30, 30});
        ellipse.setFill(Qt::green);
        ellipse.setParent(group);
        m_stage.addArrow(box, ellipse);
        m_points = {m_stage.addPoint({0, 60}), m_stage.addPoint({60, 0})};
        m_style = m_stage.addStyle(drawStyle());
        m_stage.addLine({}, {}).bindPoints(m_points);

        m_view = m_stage.attach(&m_host);
        m_view.setViewport({EditingFixture::ViewSize, EditingFixture::ViewSize}, 1);
        for (int tool = int(Tool::Select); tool <= int(Tool::PointSet); ++tool) {
            if (Tool(tool) == Tool::Navigate)
                continue;
            m_tools.append(m_view.addTool(Tool(tool)));
            if (Tool(tool) >= Tool::Rect) {
                setToolOption(m_tools.last(), "group", QVariant::fromValue(drawFrom({m_stage.root(), group, rows})));
                onCreated(m_tools.last(), &m_host, [this](Graphic) { runCallback("onCreated", [&] { runEdits(); }); });
            }
        }
        m_tools.append(m_view.addTool(fixture("EditOnDrag.xml"), {fixture("EditOnDragConfig.xml")}));
        selectTool();
    }

    void installCallbacks() {
        m_tools.last().onAction("edit", &m_host, [this](const Event &) {
            m_fixture.logOperation("action", m_depth);
            const QScopedValueRollback depth(m_depth, m_depth + 1);
            runOneOf(m_edits);
        });
        const auto runOperation = [this] { runOneOf(m_operations); };
        m_history.onEditFinished(&m_host, [=](const FinishedEdit &) { runCallback("onEditFinished", runOperation); });
        m_history.onChanged(&m_host, [=] { runCallback("History::onChanged", runOperation); });
        m_selection.onChanged(&m_host, [=] { runCallback("Selection::onChanged", runOperation); });
    }

    EditingFixture m_fixture;
    Stage &m_stage;
    const History m_history;
    const Selection m_selection;
    std::unique_ptr<ModelShapes> m_modelShapes;
    QList<Interactor> m_tools;
    QList<SharedPoint> m_points;
    SharedStyle m_style;
    Graphic m_previous;
    View m_view;
    int m_depth = 0;
    /// How many listeners may still edit during the current operation.
    int m_callbackBudget = 0;

    // clang-format off
    const Operations m_edits = {
        {"addRect", 2, [this] { m_stage.addRect(drawRect()).setFill(Qt::red); }},
        {"addEllipse", 1, [this] { m_stage.addEllipse(drawRect()); }},
        {"addLine", 1, [this] { const QPointF from = drawPoint(); m_stage.addLine(from, drawPoint()); }},
        {"addPolyline", 1, [this] { m_stage.addPolyline(drawPolygon()); }},
        {"addPolygon", 1, [this] { m_stage.addPolygon(drawPolygon()); }},
        {"addPath", 1, [this] { m_stage.addPath(drawPath()); }},
        {"addMarker", 1, [this] { m_stage.addMarker(drawPoint()); }},
        {"addImage", 1, [this] { const QPointF position = drawPoint(); m_stage.addImage(position, drawImage()); }},
        {"addArrow", 2, [this] { m_stage.addArrow(Arrow{drawEnd(), drawEnd()}); }},
        {"addCustom", 1, [this] { m_stage.addCustom(drawRect(), [](QPainter &painter, QSizeF size) { painter.fillRect(QRectF({}, size), Qt::blue); }); }},
        {"addShapes", 1, [this] { drawGroup().addShapes({{BasicShape::Rect, drawRect(), {}}, {BasicShape::Ellipse, drawRect(), {}}}); }},
        {"addInstance", 1, [this] { m_stage.addInstance(drawGraphic(), {20, 0}); }},
        {"addGroup", 1, [this] { m_stage.addGroup(); }},
        {"addNode", 1, [this] { m_stage.addNode(drawName()); }},
        {"importSvg", 1, [this] { m_stage.importSvg(fixture("Badge.svg")); }},
        {"Text::create", 1, [this] { Text::create(drawGroup(), {20, 20}, "A"); }},
        {"Text::label", 1, [this] { Text::label(drawGraphic(), "B"); }},
        {"setText", 1, [this] { drawText().setText(drawName()); }},
        {"setFont", 1, [this] { drawText().setFont(QFont(QString(), drawFrom({8, 12}))); }},
        {"Text::setAlignment", 1, [this] { drawText().setAlignment(drawFrom({Qt::AlignLeft, Qt::AlignRight})); }},
        {"setWrapWidth", 1, [this] { drawText().setWrapWidth(drawFrom({-1, 20})); }},
        {"setLineHeight", 1, [this] { drawText().setLineHeight(drawFrom({-1, 2})); }},
        {"setPosition", 5, [this] { drawGraphic().setPosition(drawPoint()); }},
        {"moveBy", 2, [this] { drawGraphic().moveBy({drawFrom({-20.0, 20.0}), 0}); }},
        {"setSize", 2, [this] { drawGraphic().setSize(drawSize()); }},
        {"setTransform", 2, [this] { drawGraphic().setTransform(drawTransform()); }},
        {"setInherit", 1, [this] { drawGraphic().setInherit(drawFrom({Graphic::InheritAll, Graphic::InheritPosition})); }},
        {"setPoints", 1, [this] { drawChain().setPoints(drawPolygon()); }},
        {"bindPoints", 1, [this] { drawChain().bindPoints(drawFlag() ? m_points : QList<SharedPoint>()); }},
        {"setPath", 1, [this] { drawGraphic().setPath(drawPath()); }},
        {"setRadius", 1, [this] { drawGraphic({Graphic::Kind::Rect}).setRadius(4 * draw(2)); }},
        {"setImage", 1, [this] { drawGraphic({Graphic::Kind::Image}).setImage(drawImage()); }},
        {"setArrow", 1, [this] { drawGraphic({Graphic::Kind::Arrow}).setArrow(Arrow{drawEnd(), drawEnd()}); }},
        {"needRedraw", 1, [this] { drawGraphic({Graphic::Kind::Custom}).needRedraw(); }},
        {"setStyle", 1, [this] { drawGraphic().setStyle(drawStyle()); }},
        {"useStyle", 1, [this] { drawGraphic().useStyle(m_style); }},
        {"setFill", 3, [this] { drawGraphic().setFill(drawColor()); }},
        {"setStroke", 1, [this] { drawGraphic().setStroke(Qt::black, 1 + draw(2)); }},
        {"setOpacity", 1, [this] { drawGraphic().setOpacity(drawFrom({0.5, 1.0})); }},
        {"setClip", 1, [this] { drawGraphic().setClip(drawFlag() ? drawPath() : QPainterPath()); }},
        {"setVisible", 2, [this] { drawGraphic().setVisible(drawFlag()); }},
        {"setLocked", 1, [this] { drawGraphic().setLocked(drawFlag()); }},
        {"setPickable", 1, [this] { drawGraphic().setPickable(drawFlag()); }},
        {"setLayer", 1, [this] { drawGraphic().setLayer(draw(2)); }},
        {"restack", 2, [this] { drawGraphic().restack(Graphic::Stacking(draw(4))); }},
        {"stackAbove", 1, [this] { drawGraphic().stackAbove(drawGraphic()); }},
        {"attach", 2, [this] { drawGraphic().attach({drawEnd()}); }},
        {"detach", 1, [this] { drawText().detach(); }},
        {"setParent", 3, [this] { drawGraphic().setParent(drawGroup()); }},
        {"addChild", 1, [this] { drawGroup().addChild(drawGraphic()).setTransform(drawTransform()); }},
        {"Edge::remove", 1, [this] { drawGroup().addChild(drawGraphic()).remove(); }},
        {"remove", 4, [this] { drawGraphic().remove(); }},
        {"deleteGraphics", 2, [this] { m_selection.set({drawGraphic()}); m_selection.deleteGraphics(); }},
        {"SharedPoint::setPosition", 1, [this] { drawSharedPoint().setPosition(drawPoint()); }},
        {"SharedStyle::setStyle", 1, [this] { m_style.setStyle(drawStyle()); }},
        {"Layout::hbox", 1, [this] { Layout::hbox(drawGroup()).append(drawGraphic()); }},
        {"Layout::setSettings", 1, [this] { drawLayout().setSettings({Layout::Kind(draw(5))}); }},
        {"Layout::setSpacing", 1, [this] { drawLayout().setSpacing(4 * draw(2)); }},
        {"Layout::setCurrentIndex", 1, [this] { drawLayout().setCurrentIndex(draw(2)); }},
        {"Layout::appendInstance", 1, [this] { drawLayout().appendInstance(drawGraphic()); }},
        {"Layout::addSpring", 1, [this] { drawLayout().addSpring(); }},
        {"Layout::setItem", 1, [this] { const Graphic child = drawGraphic(); Layout::setItem(child, {drawFrom({Extent(), Extent::fixed(20)})}); }},
        {"Layout::dissolve", 1, [this] { drawLayout().dissolve(); }},
        {"Node::setName", 2, [this] { drawNode().setName(drawName()); }},
        {"Node::setProperty", 2, [this] { drawNode().setProperty("dose", drawFrom<QVariant>({{}, 1, QColor(Qt::red)})); }},
        {"Node::setLayer", 1, [this] { drawNode().setLayer(draw(2)); }},
        {"Node::setVisible", 1, [this] { drawNode().setVisible(drawFlag()); }},
        {"Node::setAttached", 1, [this] { drawNode().setAttached(drawFlag()); }},
        {"Node::remove", 1, [this] { drawNode().remove(); }},
    };

    const Operations m_operations = {
        {"commit", 12, [this] { transact([](Transaction &transaction) { transaction.commit(); }); }},
        {"amend", 4, [this] { transact([](Transaction &transaction) { transaction.amend(); }); }},
        {"rollBack", 4, [this] { transact([](Transaction &transaction) { transaction.rollBack(); }); }},
        {"closeStep", 1, [this] { m_history.closeStep(); }},
        {"pushCommand", 2, [this] { pushCommand(); }},
        {"plain edit", m_fixture.usesPlainEdits ? 10 : 0, [this] { runOneOf(m_edits); }},
        {"withoutUndo", m_fixture.usesWithoutUndo ? 4 : 0, [this] { m_history.withoutUndo([this] { runEdits(); }); }},
        {"edit the model", m_fixture.usesPlainEdits ? 3 : 0, [this] { m_fixture.editModel(); }},
        {"sort or filter", 2, [this] { m_fixture.sortOrFilterModel(); }},
        {"undo", 7, [this] { m_stage.undo(); }},
        {"redo", 4, [this] { m_stage.redo(); }},
        {"QUndoStack", 2, [this] { m_fixture.moveUndoStack(); }},
        {"select a tool and drag", 8, [this] { selectTool(); dragPointer(); }},
        {"press", 3, [this] { callDriver(&GestureDriver::press); }},
        {"move", 4, [this] { callDriver(&GestureDriver::moveTo); }},
        {"release", 3, [this] { m_driver.release(); }},
        {"click", 3, [this] { callDriver(&GestureDriver::click); }},
        {"key", 3, [this] { m_driver.typeKey(drawFrom<const char *>({"Escape", "Return", "Delete", "Left", "Right"})); }},
        {"interrupt", 1, [this] { m_driver.interrupt(); }},
        {"selectAll", 1, [this] { m_selection.selectAll(m_view, drawFlag()); }},
        {"frame", 6, [this] { m_fixture.runFrame(); }},
        {"markClean", 2, [this] { if (m_history.markClean()) m_fixture.recordSave(); }},
        {"save", 1, [this] { if (m_stage.save(m_fixture.getFilePath())) m_fixture.recordFileSave(); }},
        {"load", 1, [this] { if (m_fixture.hasSavedFile() && m_stage.load(m_fixture.getFilePath())) m_fixture.recordFileLoad(); }},
        {"loadJson", 1, [this] { if (m_stage.loadJson(m_fixture.getSavedJson().toUtf8())) m_fixture.recordLoad(); }},
    };
    // clang-format on

    // The context of all callbacks, which must stop before the members above are destroyed.
    QWindow m_host;
    GestureDriver m_driver{&m_host};
};

} // namespace

class RandomEditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void invariantsHold() {
        // Calls on null handles are expected, and have no stage to report to.
        QLoggingCategory::setFilterRules("relais=false");
        QCOMPARE(runSeeds([](const RunParameters &parameters) { return Run(parameters).execute(); }), 0);
    }
};

QTEST_MAIN(RandomEditingTest)
#include "tst_random_editing.moc"
