#include "qt.h"

#include <QCoreApplication>
#include <QScxmlStateMachine>
#include <memory>

struct qt_machine {
    int argument_count = 0;
    QCoreApplication application{argument_count, nullptr};
    std::unique_ptr<QScxmlStateMachine> machine;
    QStringList events;
};

qt_machine *qt_machine_start(const char *path, const char *const *events, uint32_t event_count) {
    auto *started = new qt_machine;
    for (uint32_t i = 0; i < event_count; i++) {
        started->events.append(QString::fromUtf8(events[i]));
    }
    started->machine.reset(QScxmlStateMachine::fromFile(QString::fromUtf8(path)));
    started->machine->start();
    QCoreApplication::processEvents();
    return started;
}

void qt_machine_destroy(qt_machine *machine) {
    delete machine;
}

void qt_machine_send(qt_machine *machine, const uint8_t *events, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        machine->machine->submitEvent(machine->events[events[i]]);
    }
    QCoreApplication::processEvents();
}

bool qt_machine_in(const qt_machine *machine, const char *state) {
    return machine->machine->isActive(QString::fromUtf8(state));
}
