// Added to an export for a trial, to write down its time and peak memory as it ends.
//
// The figure that Linux gives a parent is of no use, since it includes the parent's own memory.
#pragma once
#include <stdio.h>
#include <time.h>

[[gnu::destructor]] static void write_readings() {
    FILE* readings = fopen("readings", "w");
    if (!readings) return;
    fprintf(readings, "%f\n", static_cast<double>(clock()) / CLOCKS_PER_SEC);
    if (FILE* status = fopen("/proc/self/status", "r")) {
        for (char line[256]; fgets(line, sizeof line, status);) fputs(line, readings);
        fclose(status);
    }
    fclose(readings);
}
