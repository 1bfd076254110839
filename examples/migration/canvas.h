#pragma once

#include "drawing.h"

#include <QtWidgets/QWidget>

/// The app's widget, which paints itself and does not depend on Relais.
class Canvas : public QWidget {
public:
    Canvas();

    Drawing drawing;

protected:
    void paintEvent(QPaintEvent *) override;
};
