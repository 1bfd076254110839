#include <relais/layout.h>
#include <relais/text.h>

#include "relais-qt/src/bridge/versions_api.cxx.h"

using namespace relaisqt;

namespace relais {
namespace {

// rust/qt/src/layout_values.rs declares the same fields.
static_assert(sizeof(LayoutItem) == 120 && sizeof(Layout::Settings) == 128);

Layout create(Graphic parent, Layout::Kind kind, int columns = 1, const Extent &size = {}) {
    return Layout(Graphic(layout_create(parent.id(), {kind, 0, columns, {}, 0, 0, {}, size, size})));
}

template <class Edit> bool edit(const Layout &layout, Edit change) {
    Layout::Settings settings;
    return layout_read(layout.id(), settings) && (change(settings), layout.setSettings(settings));
}

} // namespace

Layout Layout::hbox(Graphic parent) { return create(parent, Kind::HBox); }
Layout Layout::vbox(Graphic parent) { return create(parent, Kind::VBox); }
Layout Layout::overlay(Graphic parent) { return create(parent, Kind::Overlay); }
Layout Layout::deck(Graphic parent) { return create(parent, Kind::Deck); }
Layout Layout::grid(Graphic parent, int columns) { return create(parent, Kind::Grid, columns); }
Graphic Layout::addGlue(const Extent &length) const { return create(*this, Kind::Glue, 1, length); }

Layout::Settings Layout::settings() const {
    Settings settings;
    layout_read(id(), settings);
    return settings;
}

bool Layout::setSettings(const Settings &settings) const { return layout_write(id(), settings); }

bool Layout::setSpacing(double spacing) const {
    return edit(*this, [&](Settings &settings) { settings.columnSpacing = settings.rowSpacing = spacing; });
}

bool Layout::setPadding(const QMarginsF &padding) const {
    return edit(*this, [&](Settings &settings) { settings.padding = padding; });
}

bool Layout::setAlignment(Qt::Alignment alignment) const {
    return edit(*this, [&](Settings &settings) { settings.alignment = alignment; });
}

bool Layout::setWidth(const Extent &width) const {
    return edit(*this, [&](Settings &settings) { settings.width = width; });
}

bool Layout::setHeight(const Extent &height) const {
    return edit(*this, [&](Settings &settings) { settings.height = height; });
}

bool Layout::setCurrentIndex(int index) const {
    return edit(*this, [&](Settings &settings) { settings.currentIndex = index; });
}

bool Layout::dissolve() const { return layout_dissolve(id()); }
bool Layout::append(Graphic child, const LayoutItem &item) const { return layout_append(id(), child.id(), item); }
LayoutItem Layout::item(Graphic child) { return layout_item(child.id()); }
bool Layout::setItem(Graphic child, const LayoutItem &item) { return layout_set_item(child.id(), item); }

Graphic Layout::appendInstance(Graphic source, const LayoutItem &item) const {
    return Graphic(layout_append_instance(id(), source.id(), item));
}

Text Text::create(Graphic parent, QPointF position, const QString &text, const QFont &font) {
    return Text(Graphic(text_create(parent.id(), position.x(), position.y(), text, font)));
}

Text Text::label(Graphic target, const QString &text, const QFont &font) {
    return Text(Graphic(text_label(target.id(), text, font)));
}

QStringList Text::registerFont(const QString &path) { return text_register_font(path); }
QString Text::text() const { return text_content(id()); }
bool Text::setText(const QString &text) const { return text_set_content(id(), text); }
QFont Text::font() const {
    QFont font;
    text_font(id(), font);
    return font;
}
bool Text::setFont(const QFont &font) const { return text_set_font(id(), font); }
Qt::Alignment Text::alignment() const { return Qt::Alignment::fromInt(text_alignment(id())); }
bool Text::setAlignment(Qt::Alignment alignment) const { return text_set_alignment(id(), alignment.toInt()); }
double Text::wrapWidth() const { return text_wrap_width(id()); }
bool Text::setWrapWidth(double width) const { return text_set_wrap_width(id(), width); }
double Text::lineHeight() const { return text_line_height(id()); }
bool Text::setLineHeight(double ems) const { return text_set_line_height(id(), ems); }

} // namespace relais
