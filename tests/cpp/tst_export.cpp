// Export to images, files and custom drawing kits.
#include "support.h"

#include <QtCore/QTemporaryDir>
#include <QtGui/QPainter>

namespace {

void addShapes(relais::Stage &stage) {
    const relais::Graphic box = stage.addRect({20, 20, 80, 40});
    const relais::Graphic dot = stage.addEllipse({140, 20, 40, 40});
    box.setFill(Qt::red);
    box.setStroke(Qt::black, 4);
    dot.setFill(QColor(0, 0, 255, 128));
    stage.addArrow(box, dot).setStroke(Qt::darkGreen, 3);
}

double meanDifference(const QImage &a, const QImage &b) {
    double sum = 0;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            sum += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y)));
    return sum / a.width() / a.height();
}

struct CountingKit : relais::DrawingKit {
    std::function<void()> onPath;
    int pathCount = 0;

    void drawPath(const QPainterPath &, const QBrush &, const QPen &, const QTransform &) override {
        ++pathCount;
        onPath();
    }
    void drawImage(const QImage &, const QRectF &, double, const QTransform &) override {}
    void pushLayer(const QPainterPath *, double) override {}
    void popLayer() override {}
};

} // namespace

class TestExport : public QObject {
    Q_OBJECT

private slots:
    void stageExportIncludesStrokeBounds() {
        relais::Stage stage;
        const relais::Graphic box = stage.addRect({900, 900, 80, 40});
        box.setStroke(Qt::black, 4);
        stage.frame();
        box.setPosition({20, 20});
        const QImage image = relais::Export(stage).toImage();
        QCOMPARE(image.size(), QSize(84, 44));
        QCOMPARE(colorAt(image, 0, 0), "#000000");
    }

    void viewExportMatchesWidget() {
        relais::Stage stage;
        addShapes(stage);
        relais::RenderWidget widget(stage);
        widget.resize(200, 100);
        widget.show();
        widget.view().setZoom(1.5);
        stage.finishFrame();
        const QImage grabbed = widget.grab().toImage();
        const QImage image = relais::Export(widget.view()).toImage();
        QCOMPARE(colorAt(image, 60, 60), "#ff0000");
        QCOMPARE(image.convertToFormat(grabbed.format()), grabbed);
    }

    void failedSaveLeavesFileUnchanged() {
        relais::Stage stage;
        addShapes(stage);
        const Errors errors(stage);
        const QTemporaryDir directory;
        auto exporter = relais::Export(stage).setArea({0, 0, 200, 80}).setScale(2).setBackground(Qt::transparent);
        QVERIFY(exporter.save(directory.filePath("é.PNG")) && exporter.save(directory.filePath("a.svg")));
        QFile svg(directory.filePath("a.svg"));
        QVERIFY(svg.open(QIODevice::ReadOnly));
        QCOMPARE(svg.readAll(), exporter.toSvg());

        QVERIFY(!exporter.save(directory.filePath("a.gif")));
        VERIFY_CONTAINS(errors.last(), "must end in .png or .svg");
        QVERIFY(!exporter.save(directory.filePath("missing/a.png")));
        VERIFY_CONTAINS(errors.last(), "missing/a.png: cannot write the file");
        QVERIFY(!exporter.setScale(1e6).save(directory.filePath("é.PNG")));
        VERIFY_CONTAINS(errors.last(), "too large");

        const QImage png(directory.filePath("é.PNG"));
        QCOMPARE(png.size(), QSize(400, 160));
        QCOMPARE(png.pixelColor(320, 60), QColor(0, 0, 255, 128));
        QCOMPARE(png.pixelColor(2, 2).alpha(), 0);
    }

    void exportMatchesQPainter() {
        relais::Stage stage;
        addShapes(stage);
        const auto exporter = relais::Export(stage).setScale(1.7);
        QImage image(exporter.size(), QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        relais::PainterKit kit(painter);
        QVERIFY(exporter.draw(kit));
        QCOMPARE(colorAt(image, 60, 40), "#ff0000");
        QVERIFY(meanDifference(image, exporter.toImage()) < 0.5);
    }

    void kitReceivesRotatedConicalGradient() {
        relais::Stage stage;
        QConicalGradient gradient(50, 50, 120);
        gradient.setStops({{0, Qt::black}, {1, Qt::white}});
        stage.addRect({0, 0, 100, 100}).setStyle({gradient, Qt::NoPen});
        const relais::Export exporter(stage);
        QImage image(exporter.size(), QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        relais::PainterKit kit(painter);
        QVERIFY(exporter.draw(kit));
        QVERIFY(meanDifference(image, exporter.toImage()) < 2);
    }

    void aKitMayThrowOrDestroyTheStage() {
        auto stage = std::make_unique<relais::Stage>();
        addShapes(*stage);
        const Errors errors(*stage);
        CountingKit kit;
        kit.onPath = [] { throw std::runtime_error("device error"); };
        QVERIFY(!relais::Export(*stage).draw(kit));
        VERIFY_CONTAINS(errors.text(), "device error");
        QCOMPARE(kit.pathCount, 1);

        kit.onPath = [&] { stage.reset(); };
        QVERIFY(relais::Export(*stage).draw(kit));
        QVERIFY(kit.pathCount > 3);
    }
};

QTEST_MAIN(TestExport)
#include "tst_export.moc"
