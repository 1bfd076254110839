#include "support.h"

using namespace relais;

class TestVersionsAndLayout : public QObject {
    Q_OBJECT

private slots:
    void aFrameRunsEverythingInOrder() {
        Stage stage;
        QStringList log;
        const auto createLogger = [&](const char *entry) { return [&log, entry] { log << entry; }; };
        const Graphic box = stage.addRect({0, 0, 10, 10});
        const Versioned label = Versioned::create(stage, "label");
        const Versioned model = Versioned::create(stage, "model");
        QVERIFY(model.addDependency(box) && model.addInternal(label));
        label.onRecompute(createLogger("label"));
        model.onRecompute(createLogger("model"));
        model.addUpdater(Updater::After, createLogger("after"));
        model.addUpdater(Updater::Before, createLogger("before"));
        model.onChanged(createLogger("changed"));
        stage.frame();
        log.clear();

        box.setPosition({5, 5});
        QCOMPARE(model.version(), box.version());
        stage.frame();
        stage.frame();
        QCOMPARE(log.join(' '), "before model after label changed before after");
        QCOMPARE(model.dependencies(), QList<Versioned>{box});
        QVERIFY(model.remove() && !label.isValid());
    }

    void derivedValueUpdatesImmediately() {
        Stage stage;
        Errors errors(stage);
        const SharedPoint corner = stage.addPoint({2, 3});
        const auto price = Value<int>::create(stage, 10);
        const auto cost = Value<double>::derive(
            stage, {corner, price}, [=] { return corner.position().x() * corner.position().y() * price.get(); });
        QCOMPARE(cost.get(), 60);
        corner.setPosition({4, 3});
        const quint64 writtenVersion = stage.version();
        QVERIFY(price.set(10));
        QCOMPARE(cost.get(), 120);
        QCOMPARE(stage.version(), writtenVersion);
        QVERIFY(!cost.set(1) && !Value<int>().set(1));
        VERIFY_CONTAINS(errors.text(), "derived from others");
    }

    void updaterSchedulesFramesWhileItWrites() {
        Stage stage;
        const Graphic box = stage.addRect({0, 0, 10, 10});
        int frameCount = 0;
        auto context = std::make_unique<QObject>();
        const Updater slide = Versioned(box).addUpdater(Updater::Before, context.get(), [&] {
            box.setPosition({double(qMin(++frameCount, 3)), 0});
        });
        QTRY_COMPARE(frameCount, 4);
        QTest::qWait(60);
        QCOMPARE(frameCount, 4);
        context.reset();
        stage.frame();
        QVERIFY(frameCount == 4 && !slide.isValid());
    }

    void cyclesAndExceptionsAreReported() {
        Stage stage;
        Errors errors(stage);
        const Versioned width = Versioned::create(stage, "width");
        const Versioned area = Versioned::create(stage, "area");
        QVERIFY(area.addDependency(width) && !width.addDependency(area));
        width.addUpdater(Updater::Before, [] { throw std::runtime_error("broken"); });
        int recomputeCount = 0;
        area.onRecompute([&] { ++recomputeCount; });
        stage.frame();
        QCOMPARE(errors.text(), "dependency cycle: width -> area -> width\nan updater of width failed: broken");
        QCOMPARE(recomputeCount, 1);
    }

    void anUpdaterMayDestroyItsStage() {
        auto stage = std::make_unique<Stage>();
        const Versioned object = Versioned::create(*stage);
        object.addUpdater(Updater::Before, [&] { stage.reset(); });
        object.onRecompute([] { QFAIL("recompute ran after the stage was destroyed"); });
        QTRY_VERIFY(!stage);
        QVERIFY(!object.isValid());
    }

    void boxPositionsAndSizesChildren() {
        Stage stage;
        const Layout row = Layout::hbox(stage.root());
        QVERIFY(row.setWidth(Extent::fixed(200)) && row.setPadding({1, 2, 3, 4}) && row.setAlignment(Qt::AlignBottom));
        const Graphic icon = stage.addRect({7, 7, 20, 20});
        const Graphic bar = stage.addRect({0, 0, 5, 10});
        row.append(icon);
        row.addGlue(Extent::fixed(6));
        LayoutItem wide;
        wide.width = Extent::fill();
        wide.margins = {0, 0, 10, 0};
        row.append(bar, wide);
        QCOMPARE(bar.bounds(), QRectF(27, 12, 160, 10));
        QCOMPARE(Layout::item(bar).margins, wide.margins);
        QCOMPARE(row.size(), QSizeF(200, 26));

        const Layout grid = Layout::grid(stage.root(), 2);
        wide.width = Extent::fixed(100);
        QCOMPARE(grid.appendInstance(row, wide).bounds(), QRectF(0, 0, 100, 26));
        QCOMPARE(grid.settings().columns, 2);

        QVERIFY(row.dissolve());
        QCOMPARE(icon.position(), QPointF(7, 7));
    }

    void rejectedItemChangesNothing() {
        Stage stage;
        Errors errors(stage);
        const Layout column = Layout::vbox(stage.root());
        const Graphic child = stage.addRect({7, 7, 20, 20});
        LayoutItem item;
        item.height = Extent::fixed(qQNaN());
        QVERIFY(!column.append(child, item) && !Layout(child).setSpacing(1));
        QCOMPARE(errors.text(), "set_layout_item(): `height.min` must be finite and not negative, got NaN\n"
                                "the graphic has no layout");
        QCOMPARE(child.position(), QPointF(7, 7));
    }

    void textIsShapedAndALabelFollows() {
        Stage stage;
        QFont font("DejaVu Sans");
        font.setPointSize(15);
        font.setBold(true);
        const Text text = Text::create(stage.root(), {5, 5}, QString::fromUtf8("señal שלום"), font);
        const double line = text.size().height();
        QVERIFY(qAbs(line - 23.3) < 0.1);
        QVERIFY(text.font().bold() && text.font().pixelSize() == 20 && text.font().family() == "DejaVu Sans");
        QVERIFY(text.setWrapWidth(80) && text.setAlignment(Qt::AlignHCenter));
        QCOMPARE(text.size(), QSizeF(80, 2 * line));
        QCOMPARE(text.alignment(), Qt::AlignHCenter);

        const Graphic from = stage.addRect({0, 0, 10, 10});
        const Graphic to = stage.addRect({100, 0, 10, 10});
        const Text label = Text::label(stage.addArrow(from, to), "feeds");
        to.setPosition({200, 0});
        QCOMPARE(label.bounds().center().x(), 105);
        QCOMPARE(label.text(), "feeds");
    }
};

QTEST_MAIN(TestVersionsAndLayout)
#include "tst_versions_and_layout.moc"
