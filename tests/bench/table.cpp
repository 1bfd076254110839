// Turns the JSON lines of both sides into the tables of docs/performance.md.
// Usage: bench-table TARGETS.tsv RESULTS.jsonl...    Exits with 1 unless every target is met.
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QMap>
#include <QTextStream>
#include <algorithm>
#include <optional>

namespace {

struct Measurement {
    QString peer;
    QString unit;
    double value = 0;

    QString text() const {
        const auto formatNumber = [](double number) {
            return QString::number(number, 'f', number < 10 ? 2 : number < 100 ? 1 : 0);
        };
        if (unit == "levels")
            return formatNumber(value) + " of 255";
        if (unit != "ns")
            return QString::number(value, 'f', 0) + (unit.startsWith("bytes") ? " B" : "");
        return value < 1e3   ? formatNumber(value) + " ns"
               : value < 1e6 ? formatNumber(value / 1e3) + " µs"
                             : formatNumber(value / 1e6) + " ms";
    }
};

class Results {
public:
    using Row = std::pair<QString, int>;

    void add(const QJsonObject &line) {
        const Row row{line["workload"].toString().remove("_extrapolated"), line["n"].toInt()};
        const QString peer = line["peer"].toString();
        if (!m_samples[row].contains(peer) && peer.startsWith("Relais/"))
            relaisRows.append({peer, row});
        m_samples[row][peer].append({peer, line["unit"].toString(), line["value"].toDouble()});
    }

    /// The lowest median of the peers whose names start with one of `prefixes`.
    std::optional<Measurement> best(const Row &row, const QStringList &prefixes) const {
        std::optional<Measurement> best;
        for (QList<Measurement> samples : m_samples.value(row)) {
            std::sort(samples.begin(), samples.end(), [](auto &a, auto &b) { return a.value < b.value; });
            Measurement median = samples[samples.size() / 2];
            median.value = (median.value + samples[(samples.size() - 1) / 2].value) / 2;
            const auto matches = [&](const QString &prefix) { return median.peer.startsWith(prefix); };
            if (std::any_of(prefixes.begin(), prefixes.end(), matches) && (!best || median.value < best->value))
                best = median;
        }
        return best;
    }

    /// The rows of Relais, in the order in which they ran.
    QList<std::pair<QString, Row>> relaisRows;

private:
    QMap<Row, QMap<QString, QList<Measurement>>> m_samples;
};

QList<QByteArray> readLines(const char *path) {
    QFile file(QString::fromLocal8Bit(path));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) {
        QTextStream(stderr) << "cannot read " << path << ": " << file.errorString() << Qt::endl;
        std::exit(2);
    }
    QList<QByteArray> lines = file.readAll().split('\n');
    lines.removeAll("");
    return lines;
}

void print(const QStringList &cells) { QTextStream(stdout) << "| " << cells.join(" | ") << " |\n"; }

void startTable(const QString &title, const QStringList &columns) {
    QTextStream(stdout) << "\n### " << title << "\n\n";
    print(columns);
    print(QStringList(columns.size(), "---"));
}

QString text(const std::optional<Measurement> &measurement) { return measurement ? measurement->text() : "not run"; }
QString formatCount(int n) { return QLocale(QLocale::English).toString(n); }

QString formatRatio(double ratio) { return QString::number(ratio, 'f', ratio < 100 ? 1 : 0) + "x"; }

bool printTargets(const Results &results, const QList<QByteArray> &targets) {
    const QMap<QString, QStringList> qtPeers{
        {"widget", {"QGraphicsView"}}, {"qml", {"QtQuick"}}, {"dispatch", {"QStateMachine", "QScxmlStateMachine"}}};
    startTable("Against the best that Qt can be tuned to",
               {"Interface", "Workload", "n", "Relais", "Qt", "Ratio", "Target", "Qt's best"});
    int metCount = 0;
    for (const QByteArray &line : targets) {
        const QStringList field = QString(line).split('\t');
        const QString interface = field.value(0);
        const QString workload = field.value(1);
        const QString target = field.value(3);
        const int n = field.value(2).toInt();
        const auto relais = results.best({workload, n}, {"Relais/" + interface});
        const auto qt = results.best({field.value(4, workload), n}, qtPeers[interface]);
        const double ratio = relais && qt ? qt->value / relais->value : 0;
        const bool reached = ratio >= target.toDouble();
        metCount += reached;
        print({interface, workload, formatCount(n), text(relais), text(qt), ratio > 0 ? formatRatio(ratio) : "",
               target + (reached ? "x" : "x, **short**"), qt ? qt->peer : ""});
    }
    QTextStream(stdout) << '\n' << metCount << " of " << targets.size() << " targets are met.\n";
    return metCount == targets.size();
}

void printSmallerScenes(const Results &results) {
    startTable("Smaller scenes, against stock QGraphicsView",
               {"Workload", formatCount(1000), formatCount(10000), formatCount(100000)});
    for (const auto &[peer, row] : results.relaisRows) {
        if (peer != "Relais/widget" || row.second != 1000 || !results.best(row, {"QGraphicsView/stock"}))
            continue;
        QStringList cells{row.first};
        for (const int n : {1000, 10000, 100000}) {
            const auto relais = results.best({row.first, n}, {peer});
            const auto qt = results.best({row.first, n}, {"QGraphicsView/stock"});
            cells << text(relais) + (relais && qt ? " (" + formatRatio(qt->value / relais->value) + ")" : "");
        }
        print(cells);
    }
}

void printRelaisOnlyRows(const Results &results) {
    startTable("Relais alone", {"Interface", "Workload", "n", "Relais"});
    for (const auto &[peer, row] : results.relaisRows)
        if (row.second == 1000000 &&
            (row.first.startsWith("gui_") || row.first.startsWith("own_") || row.first.endsWith("_error")))
            print({peer.section('/', 1), row.first, formatCount(row.second), text(results.best(row, {peer}))});

    startTable("Other scenes, through the Rust API", {"Workload", formatCount(10000), formatCount(100000)});
    for (const auto &[peer, row] : results.relaisRows)
        if (peer == "Relais/rust" && row.second == 10000)
            print({row.first, text(results.best(row, {peer})), text(results.best({row.first, 100000}, {peer}))});
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 3) {
        QTextStream(stderr) << "usage: bench-table TARGETS.tsv RESULTS.jsonl...\n";
        return 2;
    }
    Results results;
    for (int file = 2; file < argc; ++file)
        for (const QByteArray &line : readLines(argv[file]))
            results.add(QJsonDocument::fromJson(line).object());
    const bool allTargetsMet = printTargets(results, readLines(argv[1]).mid(1));
    printSmallerScenes(results);
    printRelaisOnlyRows(results);
    return allTargetsMet ? 0 : 1;
}
