#include "../classes/all.h"
