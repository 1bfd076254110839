#include <relais/stage.h>

#include "relais-qt/src/bridge/stage_api.cxx.h"
#include "relais-qt/src/bridge/view_api.cxx.h"

using namespace relaisqt;

namespace relais {

const char *version() { return RELAIS_VERSION; }
QString lastError() { return last_error(); }

Stage::Stage() : m_id(stage_create()) {}

Stage::~Stage() {
    if (m_id.stage)
        stage_destroy(m_id);
}

quint64 Stage::version() const { return stage_version(m_id); }
View Stage::attach(QObject *host) { return View(view_attach(m_id, host)); }
Node Stage::addNode(const QString &name) { return Node(stage_add_node(m_id, name)); }

bool Stage::undo() { return stage_undo(m_id); }
bool Stage::redo() { return stage_redo(m_id); }
void Stage::frame() { stage_frame(m_id); }
void Stage::finishFrame() { stage_finish_frame(m_id); }
QObject *Stage::qmlObject() { return stage_qml_object(m_id); }

void Stage::onError(const QObject *context, ErrorHandler handler) {
    stage_on_error(m_id, MessageCallback::make(context, std::move(handler)));
}

} // namespace relais
