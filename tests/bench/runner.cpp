// The command line that both sides share. Each case runs in a child process and prints JSON lines.
#include "bench.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QProcess>

int runPeers(int argc, char **argv, const std::vector<Peer> &peers) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication app(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"quick", "Small sizes and short batches."},
                       {"seed", "Scene seed (default 1).", "integer", "1"},
                       {"only", "Only peers whose name contains <text>.", "text"},
                       {"n", "Use this size instead of each peer's own list.", "count"},
                       {"case", "Run one peer in this process (needs --n).", "peer"}});
    parser.process(app);
    bool seedOk;
    const uint64_t seed = parser.value("seed").toULongLong(&seedOk);
    const int size = parser.value("n").toInt();
    const bool quick = parser.isSet("quick");
    require(seedOk, "--seed takes an unsigned integer");
    require(size > 0 || !(parser.isSet("n") || parser.isSet("case")), "--n takes a positive integer");

    int runCount = 0;
    int failureCount = 0;
    for (const Peer &peer : peers) {
        if (parser.value("case") == peer.name) {
            peer.run({peer.name, size, seed, quick});
            _exit(0);
        }
        if (parser.isSet("case") || !QString(peer.name).contains(parser.value("only")))
            continue;
        for (int n : size ? std::vector<int>{size} : quick ? peer.quickSizes : peer.sizes) {
            QStringList child{"--case", peer.name, "--n", QString::number(n), "--seed", QString::number(seed)};
            if (quick)
                child << "--quick";
            ++runCount;
            if (QProcess::execute(app.applicationFilePath(), child) != 0) {
                std::fprintf(stderr, "failed: %s n=%d\n", peer.name, n);
                ++failureCount;
            }
        }
    }
    require(runCount > 0, "no peer matches");
    return failureCount != 0;
}
