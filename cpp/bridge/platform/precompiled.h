// The headers that nearly every file includes, which the builds compile once.
#include <QtCore/QCoreApplication>
#include <QtCore/QMetaProperty>
#include <QtCore/QPointer>
#include <QtCore/QUrl>
#include <QtCore/QVariant>
#include <QtGui/QImage>
#include <QtGui/QMouseEvent>
#include <QtGui/QPainter>
#include <QtGui/QPainterPath>
#include <QtQml/QQmlEngine>
#include <QtQuick/QQuickItem>
