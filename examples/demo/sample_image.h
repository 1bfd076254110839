#pragma once

#include <QImage>

/// Returns a synthetic fluorescence micrograph of 800 by 600 pixels.
QImage sampleImage();
