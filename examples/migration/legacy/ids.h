#pragma once

enum EventId { EIDNO = 1003, EIDYES = 1004 };

enum ActionId {
    AcBEGINSTROKE = 5,
    AcBEGINPAN = 9,
    AcADDPIN = 10,
    AcEXTENDSTROKE = 12,
    AcCHECKPIN = 30,
    AcPICKPIN = 60,
    AcMOVEPIN = 90,
    AcPAN = 92,
    AcREMOVEPIN = 100,
};
