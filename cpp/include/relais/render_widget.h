#pragma once

#include <relais/stage.h>

#include <QtWidgets/QWidget>

namespace relais {

/// A widget that shows a stage and sends it its input.
class RELAIS_WIDGETS_EXPORT RenderWidget : public QWidget {
    Q_OBJECT

public:
    explicit RenderWidget(Stage &stage, QWidget *parent = nullptr);

    View view() const { return m_view; }
    QSize sizeHint() const override { return {400, 300}; }

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void showFrame(const QRegion &changed, QPoint offset, QRect scrolled);
    void updateViewport();

    View m_view;
};

} // namespace relais
