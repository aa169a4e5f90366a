/* The game that the viewer remembers from one run to the next, so that a map that is opened by
 * double click finds its art. It is kept in the user's settings, and searched last. */
#ifndef SESSION_KNOWN_GAME_H
#define SESSION_KNOWN_GAME_H

#include "common/workspace.h"

/* Sets `workspace->games`: W3DR_ASSETS, or else a game among --assets, or else the last one. */
void known_game_start(struct workspace *workspace);
/* An input that is an installed game becomes the known one. */
void known_game_notice(struct workspace *workspace, const char *input);
/* `games` is listed as in PATH; "" forgets. A folder that is absent is reported, and false. */
bool known_game_set(struct workspace *workspace, const char *games);

#endif
