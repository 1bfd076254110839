// The scene through the C++ API.
#include "support.h"

#include <QtGui/QPainter>

using namespace relais;

namespace {

struct ViewFixture {
    Stage stage;
    Errors errors{stage};
    RenderWidget widget{stage};
    View view = widget.view();

    ViewFixture() {
        widget.resize(300, 200);
        view.setBackground(Qt::white);
        widget.show();
    }

    QString pixelColor(int x, int y) {
        stage.finishFrame();
        return colorAt(widget.grab().toImage(), x, y);
    }

    Graphic addBox(QRectF rect, const QBrush &fill = Qt::red) {
        const Graphic box = stage.addRect(rect);
        box.setStyle({fill});
        return box;
    }
};

QList<Graphic> hitGraphics(const QList<Hit> &hits) {
    QList<Graphic> graphics;
    for (const Hit &hit : hits)
        graphics << hit.graphic;
    return graphics;
}

} // namespace

class TestScene : public QObject {
    Q_OBJECT

private slots:
    void everyKindIsDrawnAndPicked() {
        ViewFixture viewFixture;
        Stage &stage = viewFixture.stage;
        QImage image(20, 20, QImage::Format_RGB32);
        image.fill(Qt::blue);
        QPainterPath path;
        path.addEllipse(QRectF(120, 0, 20, 20));
        const QList<std::pair<Graphic, Graphic::Kind>> shapes = {
            {stage.addRect({0, 0, 20, 20}), Graphic::Kind::Rect},
            {stage.addLine({30, 10}, {50, 10}), Graphic::Kind::Line},
            {stage.addPolyline(QList<QPointF>{{60, 10}, {75, 10}, {75, 20}}), Graphic::Kind::Polyline},
            {stage.addPolygon(QList<QPointF>{{90, 0}, {110, 0}, {100, 30}}), Graphic::Kind::Polygon},
            {stage.addPath(path), Graphic::Kind::Path},
            {stage.addMarker({160, 10}, MarkerShape::Diamond, 12), Graphic::Kind::Marker},
            {stage.addImage({180, 0}, image), Graphic::Kind::Image},
            {stage.addArrow(QPointF(210, 10), QPointF(240, 10)), Graphic::Kind::Arrow}};
        int x = 10;
        for (const auto &[shape, kind] : shapes) {
            QVERIFY(shape.setStyle({Qt::blue, QPen(Qt::blue, 4)}));
            QCOMPARE(shape.kind(), kind);
            QCOMPARE(viewFixture.pixelColor(x, 10), "#0000ff");
            QCOMPARE(viewFixture.view.pick(QPointF(x, 10)).graphic, shape);
            x += 30;
        }
        QCOMPARE(shapes[3].first.position(), QPointF(90, 0));
        QCOMPARE(shapes[4].first.path().boundingRect(), QRectF(0, 0, 20, 20));
        QVERIFY(shapes[0].first.setRadius(10));
        QCOMPARE(viewFixture.pixelColor(0, 0), "#ffffff");
        QCOMPARE(viewFixture.errors.text(), "");
    }

    void stylesReadBackAndGradientsMatchQPainter() {
        ViewFixture viewFixture;
        const Graphic box = viewFixture.addBox({100, 50, 100, 100});
        const QList<QGradient> gradients = {QLinearGradient(0, 0, 100, 50), QRadialGradient(50, 50, 60, 30, 40),
                                            QConicalGradient(50, 50, 40)};
        for (QGradient gradient : gradients) {
            gradient.setStops({{0, Qt::red}, {0.25, Qt::yellow}, {1, Qt::blue}});
            QVERIFY(box.setFill(gradient));
            QImage expected(100, 100, QImage::Format_RGB32);
            QImage readBack = expected;
            QPainter(&expected).fillRect(expected.rect(), gradient);
            QPainter(&readBack).fillRect(expected.rect(), box.style().fill);
            for (QPoint pixel : {QPoint(10, 10), QPoint(85, 40), QPoint(40, 90), QPoint(70, 15)})
                for (QColor color :
                     {QColor(viewFixture.pixelColor(100 + pixel.x(), 50 + pixel.y())), readBack.pixelColor(pixel)}) {
                    const QColor expectedColor = expected.pixelColor(pixel);
                    QVERIFY2(qAbs(color.red() - expectedColor.red()) + qAbs(color.green() - expectedColor.green()) < 16,
                             qPrintable(color.name() + " is not " + expectedColor.name()));
                }
        }
        QPen pen(Qt::green, 3, Qt::SolidLine, Qt::RoundCap, Qt::MiterJoin);
        pen.setDashPattern({4, 2});
        pen.setCosmetic(true);
        QVERIFY(box.setStroke(pen));
        QCOMPARE(box.style().stroke, pen);
        QVERIFY(!box.setFill(Qt::Dense4Pattern));
        VERIFY_CONTAINS(viewFixture.errors.text(), "a brush must be a colour");
    }

    void bulkAddIsAtomic() {
        ViewFixture viewFixture;
        QList<BasicShape> shapes = {{BasicShape::Rect, {0, 0, 20, 20}, {}, qRgb(255, 0, 0)},
                                    {BasicShape::Ellipse, {10, 0, 20, 20}, {}, qRgb(0, 255, 0)},
                                    {BasicShape::Polygon, {50, 0, 0, 0}, QRectF(5, 5, 20, 20), qRgb(0, 0, 255)}};
        const QList<Graphic> added = viewFixture.stage.addShapes(shapes);
        QCOMPARE(viewFixture.stage.root().children(), added);
        QCOMPARE(added[2].bounds(), QRectF(55, 5, 20, 20));
        QCOMPARE(viewFixture.pixelColor(16, 10), "#00ff00");

        shapes[2].strokeWidth = qQNaN();
        QVERIFY(viewFixture.stage.addShapes(shapes).isEmpty());
        QCOMPARE(viewFixture.stage.root().children(), added);
    }

    void picksOfEveryKind() {
        ViewFixture viewFixture;
        const Graphic below = viewFixture.addBox({0, 0, 100, 100});
        const Graphic disc = viewFixture.stage.addEllipse({50, 50, 100, 100});
        disc.setFill(Qt::blue);
        const View view = viewFixture.view;
        QCOMPARE(hitGraphics(view.pickAll({90, 90})), (QList{disc, below}));
        QCOMPARE(view.pick({55, 55}, 20).graphic, disc);
        QCOMPARE(view.pickNearest({55, 55}, 20).graphic, below);
        QVERIFY(!view.pick({149, 149}));
        QCOMPARE(view.pickRect({145, 145, 9, 9}).size(), 0);
        QCOMPARE(hitGraphics(view.pickRect({145, 145, 9, 9}, Qt::IntersectsItemBoundingRect)), QList{disc});
        QCOMPARE(hitGraphics(view.pickPolygon(QRectF(-5, -5, 120, 120), Qt::ContainsItemShape)), QList{below});
        QVERIFY(disc.restack(Graphic::Stacking::Bottom));
        QCOMPARE(view.pick({90, 90}).graphic, below);
        QVERIFY(disc.stackAbove(below) && disc.setClip(QRectF(50, 50, 50, 50)));
        QCOMPARE(view.pick({90, 90}).graphic, below);
        QCOMPARE(view.pick({110, 110}).graphic, disc);
    }

    void sharedGraphicsHavePathsAndAllocations() {
        ViewFixture viewFixture;
        const Graphic group = viewFixture.stage.addGroup();
        const Graphic box = viewFixture.addBox({0, 0, 10, 10});
        box.setParent(group);
        const Edge secondEdge = viewFixture.stage.root().addChild(group);
        QVERIFY(secondEdge.setTransform(QTransform::fromTranslate(100, 0)));
        const Hit hit = viewFixture.view.pick({105, 5});
        QCOMPARE(hit.path.size(), 2);
        QCOMPARE(hit.path[0], secondEdge);
        QCOMPARE(hit.path[1].child(), box);

        const QList<Allocation> allocations = viewFixture.view.allocations(box);
        QCOMPARE(allocations.size(), 2);
        QCOMPARE(allocations[1].bounds, QRectF(100, 0, 10, 10));
        QList<int> depths;
        Traversal traversal = viewFixture.view.traverse(Traversal::BreadthFirst);
        while (traversal.next()) {
            depths << traversal.depth();
            if (traversal.graphic() == group && traversal.path()[0] != secondEdge)
                traversal.skipChildren();
            if (traversal.graphic() == box)
                QCOMPARE(traversal.transform(), allocations[1].transform);
        }
        QCOMPARE(depths, (QList{0, 1, 1, 2}));
        QVERIFY(traversal.isComplete());

        QVERIFY(!group.addChild(viewFixture.stage.root()));
        VERIFY_CONTAINS(viewFixture.errors.text(), "contain itself");
        QVERIFY(!box.setTransform(QTransform(1, 0, 0.1, 0, 1, 0, 0, 0, 1)));
        VERIFY_CONTAINS(viewFixture.errors.text(), "perspective");
    }

    void pointsAndStylesDriveManyShapes() {
        ViewFixture viewFixture;
        Stage &stage = viewFixture.stage;
        const SharedPoint a = stage.addPoint({10, 10});
        const SharedPoint b = stage.addPoint({110, 10});
        const Graphic arrow = stage.addArrow(a, b);
        const Graphic line = stage.addLine({}, {});
        const Graphic label = viewFixture.addBox({0, 0, 10, 10});
        const SharedStyle style = stage.addStyle({Qt::red});
        QVERIFY(line.bindPoints({b, a}) && label.attach({arrow, 0.25}) && label.useStyle(style));
        stage.frame();
        const quint64 drawnVersion = stage.version();

        a.setPosition({10, 90});
        QCOMPARE(line.points(), (QList<QPointF>{{110, 10}, {10, 90}}));
        QCOMPARE(label.bounds().center(), QPointF(35, 70));
        QCOMPARE(label.version(), a.version());
        const Changes changes = stage.changesSince(drawnVersion);
        QCOMPARE(changes.changed, (QList{arrow, line, label}));

        style.setStyle({Qt::green});
        QCOMPARE(viewFixture.pixelColor(35, 70), "#00ff00");
        QCOMPARE(std::get<SharedPoint>(arrow.arrow().from), a);
        QCOMPARE(std::get<double>(label.attachment()->anchor), 0.25);
        arrow.remove();
        QCOMPARE(stage.changesSince(changes.version).freed->size(), 2);

        Stage other;
        QVERIFY(!stage.addArrow(other.addPoint({}), b));
        QCOMPARE(viewFixture.errors.text(), "the point belongs to another stage");
    }

    void customGraphicIsPaintedOnlyWhenInvalidated() {
        ViewFixture viewFixture;
        int paintCount = 0;
        QColor color = Qt::red;
        const Graphic custom = viewFixture.stage.addCustom({10, 10, 40, 40}, [&](QPainter &painter, QSizeF size) {
            ++paintCount;
            if (!color.isValid())
                throw std::runtime_error("no colour");
            painter.fillRect(QRectF({}, size), color);
            painter.setFont(QFont(QString(), 30));
            painter.drawText(0, 120, "H");
            painter.translate(100, 0);
            painter.setClipRect(0, 0, 10, 10);
            painter.setOpacity(0.2);
            painter.fillRect(0, 0, 50, 50, Qt::black);
        });
        QCOMPARE(viewFixture.pixelColor(45, 45), "#ff0000");
        QCOMPARE(viewFixture.pixelColor(115, 15), "#cccccc");
        QCOMPARE(viewFixture.pixelColor(125, 15), "#ffffff");
        QCOMPARE(viewFixture.view.pickRect({0, 90, 60, 50}).size(), 1);
        custom.moveBy({5, 0});
        QCOMPARE(viewFixture.pixelColor(52, 45), "#ff0000");
        QCOMPARE(paintCount, 1);

        color = Qt::blue;
        QVERIFY(custom.needRedraw() && custom.needRedraw());
        QCOMPARE(viewFixture.pixelColor(45, 45), "#0000ff");
        custom.setSize({80, 40});
        QCOMPARE(viewFixture.pixelColor(90, 45), "#0000ff");
        QCOMPARE(paintCount, 3);

        color = QColor();
        custom.needRedraw();
        QCOMPARE(viewFixture.pixelColor(90, 45), "#0000ff");
        QCOMPARE(viewFixture.errors.text(), "no colour");
    }

    void eachViewHasItsOwnRootAndCamera() {
        ViewFixture viewFixture;
        viewFixture.addBox({0, 0, 300, 200}, Qt::green);
        const Graphic group = viewFixture.stage.addGroup();
        const Graphic box = viewFixture.addBox({1000, 1000, 20, 10});
        box.setParent(group);
        QVERIFY(viewFixture.view.setRoot(group));
        QCOMPARE(viewFixture.pixelColor(150, 100), "#ffffff");
        QVERIFY(viewFixture.view.fit(50));
        QCOMPARE(viewFixture.view.zoom(), 10);
        QCOMPARE(viewFixture.pixelColor(55, 100), "#ff0000");
        QVERIFY(viewFixture.view.setRotation(90));
        QCOMPARE(viewFixture.view.rotation(), 90);
        QCOMPARE(viewFixture.pixelColor(55, 100), "#ffffff");
        QCOMPARE(viewFixture.pixelColor(150, 5), "#ff0000");
        QVERIFY(!viewFixture.view.zoomBy(0, {}));
        QCOMPARE(viewFixture.view.zoom(), 10);
    }
};

QTEST_MAIN(TestScene)
#include "tst_scene.moc"
