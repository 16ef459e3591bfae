#include "ui/import/sample_logs.hpp"

#include <QObject>

// The standard promises literals of only 64 KiB, but GCC and Clang have no such limit.
#pragma GCC diagnostic ignored "-Woverlength-strings"
#include "resources/roomLog.hpp"
#include "resources/sampleHistorian.hpp"
#include "resources/thermostatLog.hpp"

namespace pfqi {

std::vector<SampleLog> sampleLogs() {
  return {
      {QObject::tr("A Plant &Historian's Export"), "historian.csv", resources::sampleHistorian},
      {QObject::tr("A Room under a &Thermostat"), "thermostat.csv", resources::thermostatLog, 60},
      {QObject::tr("A Room Heated at &Random"), "room.csv", resources::roomLog, 60}};
}

}  // namespace pfqi
