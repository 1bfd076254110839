// Images, custom graphics and node properties in stage files, through the C++ API.
#include "support.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>
#include <QtCore/QTemporaryDir>
#include <QtCore/QTimeZone>
#include <QtGui/QPainter>
#include <QtGui/QVector3D>
#include <limits>

using namespace relais;

namespace {

QImage createImage(QColor color) {
    QImage image(16, 8, QImage::Format_RGB32);
    image.fill(color);
    return image;
}

QByteArray readFile(const QString &path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QJsonArray parseImageEntries(const QByteArray &json) { return QJsonDocument::fromJson(json)["images"].toArray(); }

QString exportPixel(const Stage &stage, int x, int y) {
    return colorAt(Export(stage).setArea({0, 0, 50, 50}).toImage(), x, y);
}

/// Includes the type of each nested value, the specification of a colour and the time zone of a date.
QByteArray serializeVariant(const QVariant &value) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << value;
    return bytes;
}

QVariant nestInLists(QVariant value, int depth) {
    for (int level = 0; level < depth; ++level)
        value = QVariantList{value};
    return value;
}

} // namespace

class TestFiles : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void savesAndExportsACustomGraphicBeforeTheFirstFrame() {
        Stage stage;
        QColor color = Qt::red;
        const Graphic custom = stage.addCustom(
            {0, 0, 20, 20}, [&](QPainter &painter, QSizeF size) { painter.fillRect(QRectF({}, size), color); });
        QCOMPARE(exportPixel(stage, 10, 10), "#ff0000");
        color = Qt::blue;
        custom.needRedraw();
        VERIFY_CONTAINS(stage.toJson(), "#0000ff");
    }

    void savesEqualImagesOfShapesAndPaintersOnce() {
        const QImage image = createImage(Qt::red);
        const QTemporaryDir directory;
        QVERIFY(image.save(directory.filePath("red.png")));
        Stage stage;
        stage.addImage({}, image);
        stage.addImage({}, image.convertToFormat(QImage::Format_RGB888), Qt::FastTransformation);
        stage.addImageFile({}, directory.filePath("red.png"));
        stage.addCustom({0, 0, 20, 20}, [&](QPainter &painter, QSizeF) {
            painter.drawImage(0, 0, image);
            painter.drawPixmap(0, 0, QPixmap::fromImage(image));
        });
        QCOMPARE(parseImageEntries(stage.toJson()).size(), 1);
    }

    void readsAnImageAgainWhoseBufferChangedWithoutANewCacheKey() {
        QRgb pixel = qRgb(255, 0, 0);
        const QImage image(reinterpret_cast<const uchar *>(&pixel), 1, 1, QImage::Format_RGB32);
        Stage stage;
        stage.addImage({0, 0}, image);
        pixel = qRgb(0, 0, 255);
        stage.addImage({1, 0}, image);
        QCOMPARE(exportPixel(stage, 0, 0), "#ff0000");
        QCOMPARE(exportPixel(stage, 1, 0), "#0000ff");
    }

    void keepsTheBytesOfAJpegAndConvertsOtherFormatsToPng() {
        const QTemporaryDir directory;
        const QString path = directory.filePath("photo.jpg");
        QVERIFY(createImage(Qt::gray).save(path));
        Stage stage;
        const Graphic graphic = stage.addImageFile({}, QUrl::fromLocalFile(path));
        Stage loaded;
        QVERIFY(loaded.loadJson(stage.toJson()));
        QCOMPARE(parseImageEntries(loaded.toJson()).at(0)["data"].toString().toLatin1(), readFile(path).toBase64());
        QCOMPARE(Export(loaded).toImage(), Export(stage).toImage());

        QVERIFY(graphic.setImageFile(fixture("Blue.xpm")));
        QVERIFY(loaded.loadJson(stage.toJson()));
        QCOMPARE(exportPixel(loaded, 4, 4), "#0000ff");
    }

    void savesALinkAndReportsItsMissingFile() {
        const QTemporaryDir directory;
        const QString imagePath = QDir(directory.path()).canonicalPath() + "/scan.png";
        const QString documentPath = directory.filePath("plan.json");
        QVERIFY(createImage(Qt::red).save(imagePath));
        Stage stage;
        stage.addImageFile({}, imagePath, ImageStorage::Linked);
        QVERIFY(stage.save(documentPath));
        QCOMPARE(parseImageEntries(readFile(documentPath)).at(0)["link"]["path"].toString(), "scan.png");

        Errors errors(stage);
        QVERIFY(stage.load(documentPath));
        QCOMPARE(exportPixel(stage, 4, 4), "#ff0000");
        QVERIFY(QFile::remove(imagePath));
        QVERIFY(stage.load(documentPath));
        QCOMPARE(errors.size(), 1);
        VERIFY_CONTAINS(errors[0], "cannot read the linked image " + imagePath);
        QCOMPARE(stage.root().children().first().imageLink(), imagePath);

        QVERIFY(!stage.addImageFile({}, ":/scan.png", ImageStorage::Linked));
        VERIFY_CONTAINS(errors.last(), "only local files can be linked");
        QVERIFY(!stage.addImageFile({}, fixture("Blue.xpm"), ImageStorage::Linked));
        VERIFY_CONTAINS(errors.last(), "not a PNG, JPEG");
    }

    void restoresAPropertyExactly_data() {
        QTest::addColumn<QVariant>("value");
        const QDateTime utc = QDateTime::fromMSecsSinceEpoch(1'000'000'000'123, QTimeZone::utc()).toUTC();
        const QVariantMap values{
            {"int", 5},
            {"uint", 5u},
            {"small qlonglong", 5ll},
            {"large qlonglong", std::numeric_limits<qlonglong>::min()},
            {"qulonglong", std::numeric_limits<qulonglong>::max()},
            {"short", QVariant::fromValue<short>(-5)},
            {"whole double", 2.0},
            {"large double", 1e19},
            {"fractional double", 0.1},
            {"negative zero", -0.0},
            {"NaN", qQNaN()},
            {"infinity", -qInf()},
            {"float", 0.1f},
            {"null", QVariant::fromValue(nullptr)},
            {"QChar", QChar(u'ü')},
            {"byte order mark", QString(QChar(0xfeff)) + "a"},
            {"unpaired surrogate", QString(QChar(0xd800))},
            {"control characters", QString::fromUtf8("a\0\n\"", 4)},
            {"QStringList", QStringList{"a", "b"}},
            {"empty list", QVariantList()},
            {"invalid element", QVariantList{QVariant(), QVariant::fromValue(nullptr)}},
            {"QVariantHash", QVariantHash{{"map", 1}}},
            {"QByteArray", QByteArray("\0\xff", 2)},
            {"QPoint", QPoint(1, 2)},
            {"infinite QPointF", QPointF(qInf(), qQNaN())},
            {"invalid QSize", QSize()},
            {"QRect", QRect(1, 2, 3, 4)},
            {"QRectF", QRectF(0.1, 2, 3, 4)},
            {"QVector3D", QVector3D(1, 2, 3)},
            {"invalid colour", QColor()},
            {"16-bit colour", QColor::fromRgba64(1, 2, 3, 4)},
            {"HSV colour", QColor::fromHsv(10, 20, 30)},
            {"QUrl", QUrl("file:///a%20b%23c?d#e")},
            {"ancient date", QDate(-1200, 3, 4)},
            {"distant date", QDate(12000, 3, 4)},
            {"invalid date", QDate()},
            {"QTime", QTime(1, 2, 3, 4)},
            {"UTC", utc},
            {"offset", utc.toOffsetFromUtc(3601)},
            {"local time", utc.toLocalTime()},
            {"time zone", utc.toTimeZone(QTimeZone("UTC+05:30"))},
            {"ancient UTC", utc.addYears(-4000)},
            {"invalid QDateTime", QDateTime()},
            {"deep list", nestInLists(1, 90)},
        };
        for (auto entry = values.begin(); entry != values.end(); ++entry) {
            QTest::addRow("%s", qPrintable(entry.key())) << entry.value();
            QTest::addRow("nested %s", qPrintable(entry.key())) << QVariant(QVariantMap{{"key", entry.value()}});
        }
    }

    void restoresAPropertyExactly() {
        QFETCH(QVariant, value);
        Stage stage;
        stage.addNode("node").setProperty("value", value);
        Stage loaded;
        QVERIFY2(loaded.loadJson(stage.toJson()), qPrintable(lastError()));
        QCOMPARE(serializeVariant(loaded.findNode("node").property("value")).toHex(), serializeVariant(value).toHex());
        QCOMPARE(loaded.toJson(), stage.toJson());
    }

    void rejectsAPropertyThatItCannotRestore_data() {
        QTest::addColumn<QVariant>("value");
        QTest::addRow("QObject") << QVariant::fromValue<QObject *>(this);
        QTest::addRow("nested QImage") << nestInLists(createImage(Qt::red), 2);
        QTest::addRow("too deep") << nestInLists(1, 100);
        QTest::addRow("far too deep") << nestInLists(1, 2000);
        QTest::addRow("unpaired surrogate in a key") << QVariant(QVariantMap{{QString(QChar(0xd800)), 1}});
    }

    void rejectsAPropertyThatItCannotRestore() {
        QFETCH(QVariant, value);
        Stage stage;
        Errors errors(stage);
        stage.addNode("door").setProperty("owner", value);
        QVERIFY(stage.toJson().isEmpty());
        VERIFY_CONTAINS(errors.text(), "the property \"owner\" of the node \"door\"");
    }

    void readsThePropertiesOfAVersion1File() {
        Stage stage;
        QVERIFY(stage.load(QStringLiteral(RELAIS_SOURCE_DIR "/rust/files/tests/fixtures/version-1-qt.json")));
        const Node node = stage.findNode("image");
        QCOMPARE(node.property("bytes"), QByteArray("\1\2\3"));
        QCOMPARE(node.property("color"), QColor(0x10, 0x20, 0x30, 0x80));
        QCOMPARE(node.property("dateTime").toDateTime().toMSecsSinceEpoch(), 1'000'000'000'000);
        QCOMPARE(node.property("url"), QUrl("file:///a/b.png"));
        const QVariantList expected{1,
                                    2.5,
                                    "a",
                                    true,
                                    QVariant::fromValue(nullptr),
                                    QPointF(1, 2),
                                    QSizeF(3, 4),
                                    QRectF(1, 2, 3, 4),
                                    QVariantMap{{"key", 5}}};
        QCOMPARE(node.property("list").toList(), expected);
    }
};

QTEST_MAIN(TestFiles)
#include "tst_files.moc"
