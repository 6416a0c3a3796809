/* A WebAssembly instance belongs to one thread, so its workspace is static. */
#include "workspace.h"

cs_workspace *cs_thread_workspace(void) {
  static cs_workspace workspace;
  return &workspace;
}
