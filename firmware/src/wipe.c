#include <string.h>

#include "coldseal.h"

/* Called through a volatile pointer, so that the compiler cannot drop the write as dead. */
static void *(*const volatile fill)(void *, int, size_t) = memset;

void cs_wipe(void *secret, size_t length) { fill(secret, 0, length); }
