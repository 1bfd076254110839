// The workloads of qt-peers, on Relais with its default settings.
#include "bench.h"

#include <QProcess>

void runWidget(const Case &);
void runQuick(const Case &);
void runMachines(const Case &);

namespace {

void runRust(const Case &benchCase) {
    QStringList arguments{
        CARGO_BENCH, "wide", "--", "--n", QString::number(benchCase.n), "--seed", QString::number(benchCase.seed)};
    if (benchCase.quick)
        arguments << "--quick";
    require(QProcess::execute(arguments.first(), arguments.mid(1)) == 0, "the Rust benchmark runs");
}

} // namespace

int main(int argc, char **argv) {
    const std::vector<Peer> peers = {
        {"Relais/widget", runWidget, {1000, 10000, 100000, 1000000}, {10000}},
        {"Relais/qml", runQuick, {1000, 10000, 100000}, {1000, 10000}},
        {"Relais/dispatch", runMachines, {1, 100, 1000}, {1, 100}},
        {"Relais/rust", runRust, {10000, 100000}, {1000}},
    };
    return runPeers(argc, argv, peers);
}
