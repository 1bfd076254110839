#pragma once

#include <relais/graphic.h>

#include <QtCore/QStringList>
#include <QtGui/QFont>

namespace relais {

/// Plain text in one font. It is drawn with its fill, which is black at first, and picked by its box.
///
/// Of a QFont, the families, the size, the weight and italic count. A point is 4/3 of a unit, and a pixel is one.
class RELAIS_EXPORT Text : public Graphic {
public:
    Text() = default;
    explicit Text(Graphic text) : Graphic(text) {}

    /// Adds text, by its top left corner, on top of a group's children.
    static Text create(Graphic parent, QPointF position, const QString &text, const QFont &font = {});
    /// Adds text that follows `target`: above the middle of an arrow or a line, or in the middle of anything else.
    static Text label(Graphic target, const QString &text, const QFont &font = {});

    /// Adds the fonts of a TrueType or OpenType file or resource to the system's, and returns their families.
    static QStringList registerFont(const QString &path);

    QString text() const;
    bool setText(const QString &text) const;
    QFont font() const;
    bool setFont(const QFont &font) const;
    /// With no horizontal flag, lines start where their script does.
    Qt::Alignment alignment() const;
    bool setAlignment(Qt::Alignment alignment) const;
    /// The width at which lines wrap, or -1 if they do not.
    double wrapWidth() const;
    bool setWrapWidth(double width) const;
    /// The distance between baselines in ems, or -1 if the font decides.
    double lineHeight() const;
    bool setLineHeight(double ems) const;
};

} // namespace relais
