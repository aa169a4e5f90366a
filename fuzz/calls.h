/* The target whose input is a program: calls on resources, draw lists and rays, with arguments that
 * may be stale, out of range or not finite. */
#ifndef FUZZ_CALLS_H
#define FUZZ_CALLS_H

#include "trial.h"

void exercise_calls(struct trial *trial);
/* One that makes every call, with sound arguments. */
void write_sound_calls(struct bytes *program);

#endif
