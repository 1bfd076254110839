// The workloads on Qt's own classes, tuned as an expert would.
#include "bench.h"

void runGraphicsView(const Case &);
void runPainter(const Case &);
void runQuick(const Case &);
void runMachines(const Case &);
void runEventBaseline(const Case &);

int main(int argc, char **argv) {
    const std::vector<int> All{1000, 10000, 100000, 1000000};
    const std::vector<int> UpTo100k{1000, 10000, 100000};
    const std::vector<int> Machines{1, 100, 1000};
    const std::vector<Peer> peers = {
        {"QGraphicsView/stock/bsp", runGraphicsView, All, {10000}},
        {"QGraphicsView/lean/bsp", runGraphicsView, All, {1000, 10000, 100000}},
        {"QGraphicsView/lean/bsp-tuned", runGraphicsView, All, {}},
        {"QGraphicsView/lean/noindex", runGraphicsView, UpTo100k, {}},
        {"QGraphicsView/lean/tiled", runGraphicsView, All, {10000}},
        {"QGraphicsView/lean/bsp/cached", runGraphicsView, All, {10000}},
        {"QGraphicsView/lean/tiled/cached", runGraphicsView, All, {}},
        {"QPainter", runPainter, All, {10000}},
        {"QtQuick/software/MouseArea/culled", runQuick, UpTo100k, {1000}},
        {"QtQuick/null-rhi/MouseArea", runQuick, UpTo100k, {1000}},
        {"QtQuick/null-rhi/MouseArea/culled", runQuick, UpTo100k, {}},
        {"QtQuick/null-rhi/MouseArea/culled/clipped", runQuick, UpTo100k, {10000}},
        {"QtQuick/null-rhi/HoverHandler", runQuick, UpTo100k, {}},
        {"QtQuick/null-rhi/HoverHandler/culled/clipped", runQuick, UpTo100k, {}},
        {"QStateMachine/posted", runMachines, Machines, {1, 100}},
        {"QStateMachine/filtered", runMachines, Machines, {1, 100}},
        {"QScxmlStateMachine", runMachines, Machines, {1, 100}},
        {"sendEvent", runEventBaseline, {1}, {1}},
    };
    return runPeers(argc, argv, peers);
}
