#include <relais/models.h>
#include <relais/stage.h>

#include "paths.h"
#include "relais-qt/src/bridge/data_api.cxx.h"

using namespace relaisqt;

namespace relais {

bool Stage::save(const QString &path) { return stage_save(m_id, path); }
bool Stage::save(const QUrl &url) { return save(localPath(url)); }
bool Stage::load(const QString &path) { return stage_load(m_id, path); }
bool Stage::load(const QUrl &url) { return load(localPath(url)); }
QByteArray Stage::toJson() const { return stage_to_json(m_id); }
bool Stage::loadJson(const QByteArray &json) { return stage_load_json(m_id, json); }
Graphic Stage::importSvg(const QUrl &url, QStringList *leftOut) { return importSvg(localPath(url), leftOut); }

Graphic Stage::importSvg(const QString &path, QStringList *leftOut) {
    QStringList unwanted;
    return Graphic(stage_import_svg(m_id, path, leftOut ? *leftOut : unwanted));
}

static RowDefaults toRowDefaults(const ShapeOptions &options) {
    return {options.shape, options.size, options.fill, options.stroke, options.strokeWidth};
}

ModelShapes::ModelShapes(Graphic group, QAbstractItemModel *model, const ShapeOptions &options)
    : m_binding(
          rows_bind(group.id(), QVariant::fromValue(model), options.roles, options.keyRole, toRowDefaults(options))) {}

bool ModelShapes::setOptions(const ShapeOptions &options) {
    return rows_set_options(m_binding, options.roles, options.keyRole, toRowDefaults(options));
}

ModelShapes::~ModelShapes() { rows_release(m_binding.object); }
Graphic ModelShapes::graphicAt(int row) const { return Graphic(rows_graphic_at(m_binding, row)); }
int ModelShapes::rowOf(Graphic graphic) const { return rows_row_of(m_binding, graphic.id()); }
int ModelShapes::count() const { return rows_count(m_binding.object); }
void ModelShapes::reload() const { rows_reload(m_binding.object); }
void ModelShapes::flush() const { rows_flush(m_binding.object); }

static_assert(int(LayerRole::Selected) == int(LayerModel::Selected));

QAbstractItemModel *createLayerModel(Graphic group, QObject *parent) {
    auto model = std::make_unique<LayerModel>(parent);
    return model->setRoot(group.id()) ? model.release() : nullptr;
}

Graphic layerGraphic(const QModelIndex &index) {
    return Graphic({index.data(LayerModel::StageId).toULongLong(), index.data(LayerModel::GraphicId).toULongLong()});
}

} // namespace relais
