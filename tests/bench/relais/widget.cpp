// Workload A, through the C++ API and a RenderWidget with the stock select tool.
#include "bench.h"
#include "scene.h"

#include <relais/relais.h>

namespace {

/// Waits for frames as an app does: in the event loop.
class Screen : public QObject {
public:
    relais::RenderWidget widget;
    const relais::View view = widget.view();

    explicit Screen(relais::Stage &stage) : widget(stage), m_stage(stage) {
        widget.setWindowFlag(Qt::FramelessWindowHint);
        widget.resize(ViewWidth, ViewHeight);
        widget.installEventFilter(this);
    }

    /// Makes a change, and returns once a frame that shows it has been painted on the widget.
    template <class F> void applyAndWaitForPaint(F change) {
        const quint64 before = view.statistics().frames;
        change();
        QCoreApplication::processEvents();
        while (m_paintedFrame <= before)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    void flushFrame() {
        m_stage.finishFrame();
        QCoreApplication::processEvents();
    }

    /// Returns the longest uninterrupted GUI-thread CPU time, in ns, while `input` is called every 8 ms.
    template <class F> double longestStall(F input) {
        double longest = 0;
        const auto timed = [&](auto call) {
            const double start = cpuNanoseconds(CLOCK_THREAD_CPUTIME_ID);
            call();
            longest = std::max(longest, cpuNanoseconds(CLOCK_THREAD_CPUTIME_ID) - start);
        };
        for (int step = 0; step < 48; ++step) {
            timed(input);
            for (int iteration = 0; iteration < 4; ++iteration) {
                timed([] { QCoreApplication::processEvents(); });
                usleep(2000);
            }
        }
        flushFrame();
        return longest;
    }

protected:
    bool eventFilter(QObject *, QEvent *event) override {
        if (event->type() == QEvent::Paint)
            m_paintedFrame = view.statistics().frames;
        return false;
    }

private:
    relais::Stage &m_stage;
    quint64 m_paintedFrame = 0;
};

QList<relais::Graphic> populate(relais::Stage &stage, const Scene &model) {
    QList<relais::Graphic> items;
    QList<relais::BasicShape> batch;
    items.reserve(model.shapes.size());
    for (const Shape &shape : model.shapes) {
        const bool isLine = shape.kind == Shape::Polyline;
        batch.append({relais::BasicShape::Kind(shape.kind),
                      {shape.pos, shape.size},
                      shape.points,
                      isLine ? 0 : shape.color,
                      isLine ? shape.color : 0xff000000,
                      1});
        if (batch.size() == 4096 || &shape == &model.shapes.back()) {
            items += stage.addShapes(batch);
            batch.clear();
        }
    }
    return items;
}

/// The mean difference, out of 255, from the scene as QPainter draws it with `samples` squared samples to a pixel.
double differenceFromQPainter(const QImage &shown, const Scene &model, const relais::View &view, int samples) {
    const QRect region(800, 440, 320, 200);
    const QRectF world(view.mapToWorld(region.topLeft()), region.size().toSizeF() / view.zoom());
    QImage image(region.size() * samples, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    ShapePainter shapes;
    for (const Shape &shape : model.shapes) {
        if (!shape.bounds().intersects(world))
            continue;
        painter.setTransform(QTransform::fromScale(view.zoom() * samples, view.zoom() * samples));
        painter.translate(shape.pos - world.topLeft());
        shapes.paint(painter, shape);
    }
    painter.end();
    const QImage exact = image.scaled(region.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const QImage actual = shown.copy(region);
    if (qEnvironmentVariableIsSet("PEERS_PNG")) {
        exact.save(qEnvironmentVariable("PEERS_PNG") + QString(".exact%1.png").arg(samples));
        actual.save(qEnvironmentVariable("PEERS_PNG") + QString(".relais%1.png").arg(samples));
    }
    double sum = 0;
    for (int y = 0; y < region.height(); ++y)
        for (int x = 0; x < region.width(); ++x)
            for (const int shift : {0, 8, 16})
                sum += std::abs(qBlue(exact.pixel(x, y) >> shift) - qBlue(actual.pixel(x, y) >> shift));
    return sum / 3 / region.width() / region.height();
}

} // namespace

void runWidget(const Case &benchCase) {
    const Scene model(benchCase.n, benchCase.seed);
    benchCase.report("scene_checksum", model.checksum(), "hash");
    SplitMix64 rng{benchCase.seed + 1};
    auto &stage = *new relais::Stage;
    stage.onError([](const QString &message) { require(false, qPrintable(message)); });
    auto &screen = *new Screen(stage);
    const relais::View view = screen.view;

    const double bytes = residentBytes();
    const double start = cpuNanoseconds();
    QList<relais::Graphic> items = populate(stage, model);
    screen.flushFrame();
    view.pick(model.world.center()); // forces the index
    benchCase.report("build", cpuNanoseconds() - start, "ns");
    benchCase.report("memory", std::round((residentBytes() - bytes) / benchCase.n), "bytes/item");

    long hits = 0; // the view is still at the origin, so its pixels are the world's units
    benchCase.measure("pick", [&] { hits += bool(view.pick(rng.pointIn(model.world))); });
    require(hits > 0, "picks find shapes");
    const QRectF bandOrigins = model.world.adjusted(0, 0, -400, -300);
    benchCase.measure("rubber_band_400x300", [&] {
        hits = view.pickRect({rng.pointIn(bandOrigins), QSizeF(400, 300)}, Qt::IntersectsItemBoundingRect).size();
    });
    require(hits > 0, "the band finds shapes");

    const auto zoom = [&](double scale) {
        view.setZoom(scale);
        view.setOrigin(model.view().center() - QPointF(ViewWidth, ViewHeight) / 2 / scale);
    };
    const auto measurePainted = [&](const char *workload, auto change) {
        screen.flushFrame();
        benchCase.measure(workload, [&] { screen.applyAndWaitForPaint(change); });
    };
    const auto verifyImage = [&](const char *name, int samples, double limit) {
        screen.flushFrame();
        const double difference = differenceFromQPainter(screen.widget.grab().toImage(), model, view, samples);
        benchCase.report(name, difference, "levels");
        require(difference < limit, name);
    };
    view.addTool(relais::Tool::Select);
    zoom(1);
    screen.applyAndWaitForPaint([&] { screen.widget.show(); });
    require(screen.widget.size() == QSize(ViewWidth, ViewHeight), "the view is shown at full size");
    verifyImage("picture_error", 4, 2);
    benchCase.measure("idle_frame", [] {
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
    });
    measurePainted("full_repaint", [&] { view.requestRepaint(); });
    zoom(model.fitScale());
    verifyImage("fit_picture_error", 16, 8);
    zoom(1);

    const QPointF origin = screen.widget.mapToGlobal(QPointF());
    const auto mouse = [&](QEvent::Type type, QPointF position, Qt::MouseButtons heldButtons) {
        sendMouse(&screen.widget, type, position, heldButtons, origin);
    };
    const QRectF occupied = model.world.intersected(model.view()).translated(-model.view().topLeft());
    const auto hover = [&] { mouse(QEvent::MouseMove, rng.pointIn(occupied).toPoint(), {}); };
    screen.flushFrame();
    benchCase.measure("hover_move", hover);
    const quint64 frames = view.statistics().frames;
    for (int attemptCount = 0; view.statistics().frames == frames; hover(), screen.flushFrame())
        require(++attemptCount < 100, "hover reaches items and highlights them");

    QPoint pressPosition; // the first item right of the centre is dragged
    int dragStep = 0;
    const auto drag = [&] {
        mouse(QEvent::MouseMove, pressPosition + QPoint(1, 1) * triangleWave(++dragStep, 32), Qt::LeftButton);
    };
    const auto whileDragging = [&](auto work) {
        for (pressPosition = {ViewWidth / 2, ViewHeight / 2}; !view.pick(pressPosition);)
            require(++pressPosition.rx() < ViewWidth, "an item to drag");
        screen.flushFrame();
        const quint64 version = stage.version();
        mouse(QEvent::MouseButtonPress, pressPosition, Qt::LeftButton);
        for (dragStep = 0; dragStep < 16;)
            drag();
        require(!stage.changesSince(version).changed.isEmpty(), "the drag moves an item");
        work();
        mouse(QEvent::MouseMove, pressPosition, Qt::LeftButton);
        mouse(QEvent::MouseButtonRelease, pressPosition, {});
    };
    int moveStep = 0;
    int panStep = 0;
    int zoomStep = 0;
    whileDragging([&] { measurePainted("drag_step", drag); });
    benchCase.measure("move_1pct", [&] {
        const double d = ++moveStep % 2 ? 2 : -2;
        for (int i = 0; i < benchCase.n; i += 100)
            items[i].moveBy({d, d});
        screen.flushFrame();
    });

    const QPointF initialPosition = view.origin();
    measurePainted("pan_8px", [&] { view.setOrigin(initialPosition + QPointF(8 * triangleWave(++panStep, 32), 0)); });
    // pan_8px returns over cached pixels. This workload reverses only after 4,096 pixels.
    measurePainted("own_long_pan_8px",
                   [&] { view.setOrigin(initialPosition + QPointF(8 * triangleWave(++panStep, 512), 8)); });
    measurePainted("zoom_step_out", [&] { zoom(++zoomStep % 2 ? .98 : .99); });
    measurePainted("zoom_step_in", [&] { zoom(++zoomStep % 2 ? 1.01 : 1.02); });
    zoom(model.fitScale());
    measurePainted("fit_repaint", [&] { view.requestRepaint(); });

    for (const bool fitted : {true, false}) {
        if (benchCase.n < 1000000)
            break;
        const auto stall = [&](const char *input, auto step) {
            benchCase.report(QString("gui_stall_%1%2").arg(input, fitted ? "_fit" : ""), screen.longestStall(step),
                             "ns");
        };
        zoom(fitted ? model.fitScale() : 1);
        screen.flushFrame();
        stall("hover", hover);
        whileDragging([&] { stall("drag", drag); });
        stall("pan", [&] { view.panBy({-8, -3}); });
        stall("zoom", [&] { view.zoomBy(++zoomStep % 8 < 4 ? 1.05 : 1 / 1.05, {900, 500}); });
    }
    zoom(1);
    screen.flushFrame();

    const double removeStart = cpuNanoseconds();
    for (int remaining = std::max(1, benchCase.n / 10); remaining > 0; --remaining) {
        std::swap(items[rng.next() % items.size()], items.back());
        items.takeLast().remove();
    }
    screen.flushFrame();
    view.pick({ViewWidth / 2, ViewHeight / 2});
    benchCase.report("remove_10pct", std::round(cpuNanoseconds() - removeStart), "ns");
}
