// The legacy tools. Relais's GlobalInteraction substitutes for the one that the app would have inherited from MITK.
#pragma once

#include "../canvas.h"
#include "ids.h"

#include <relais/relais.h>

class LegacyTool : public relais::LegacyMachine {
public:
    LegacyTool(relais::GlobalInteraction &global, const QString &machine, Canvas &canvas)
        : LegacyMachine(global, machine), m_canvas(canvas) {}

protected:
    Drawing &editDrawing() {
        m_canvas.update();
        return m_canvas.drawing;
    }

    Canvas &m_canvas;
};

class PinTool : public LegacyTool {
    using LegacyTool::LegacyTool;

    bool executeAction(int id, const relais::LegacyStateEvent &event) override {
        switch (id) {
        case AcADDPIN:
            editDrawing().addPin(event.position);
            return true;
        case AcCHECKPIN:
            return handleEvent({m_canvas.drawing.pinAt(event.position) >= 0 ? EIDYES : EIDNO, event});
        case AcPICKPIN:
            editDrawing().pickPin(event.position);
            return true;
        case AcMOVEPIN:
            editDrawing().movePickedPin(event.position);
            return true;
        case AcREMOVEPIN:
            editDrawing().removePickedPin();
            return true;
        }
        return false;
    }
};

class BrushTool : public LegacyTool {
    using LegacyTool::LegacyTool;

    bool executeAction(int id, const relais::LegacyStateEvent &event) override {
        id == AcBEGINSTROKE ? editDrawing().beginStroke(event.position) : editDrawing().extendStroke(event.position);
        return true;
    }
};

class PanTool : public LegacyTool {
    using LegacyTool::LegacyTool;

    bool executeAction(int id, const relais::LegacyStateEvent &event) override {
        id == AcBEGINPAN ? editDrawing().beginPan(event.position) : editDrawing().pan(event.position);
        return true;
    }
};
