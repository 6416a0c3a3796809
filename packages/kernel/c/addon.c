/* The Node-API addon: call(operation, ...typed arrays). Each thread loads its own instance. */
#include <node_api.h>
#include <stdlib.h>

#include "call.h"
#include "workspace.h"

static _Thread_local cs_workspace *workspace;

cs_workspace *cs_thread_workspace(void) { return workspace; }

static int buffer_of(cs_buffer *buffer, napi_env env, napi_value value) {
  napi_typedarray_type type;
  size_t items;
  void *bytes;
  if (napi_get_typedarray_info(env, value, &type, &items, &bytes, NULL, NULL) != napi_ok) return 0;
  if (type != napi_uint8_array && type != napi_uint32_array) return 0;
  if (items > 0) *buffer = (cs_buffer){bytes, type == napi_uint32_array ? 4 * items : items};
  return 1;
}

static napi_value call(napi_env env, napi_callback_info info) {
  /* Empty buffers still point somewhere, as C's string functions require. */
  static uint32_t nowhere;
  napi_value arguments[1 + CS_MAX_BUFFERS], result;
  cs_buffer buffers[CS_MAX_BUFFERS];
  size_t count = 1 + CS_MAX_BUFFERS;
  uint32_t operation;
  void *memory;

  int valid = napi_get_cb_info(env, info, &count, arguments, NULL, &memory) == napi_ok &&
              count <= 1 + CS_MAX_BUFFERS && napi_get_value_uint32(env, arguments[0], &operation) == napi_ok;
  for (size_t i = 0; valid && i < CS_MAX_BUFFERS; i++) {
    buffers[i] = (cs_buffer){(uint8_t *)&nowhere, 0};
    if (i + 1 < count) valid = buffer_of(&buffers[i], env, arguments[i + 1]);
  }
  if (valid) workspace = (cs_workspace *)(((uintptr_t)memory + 63) & ~(uintptr_t)63);
  napi_create_int32(env, valid ? cs_call(operation, buffers) : CS_BAD_CALL, &result);
  return result;
}

NAPI_MODULE_INIT() {
  napi_value function;
  /* calloc leaves the pages untouched. The extra bytes allow for alignment. */
  void *memory = calloc(1, sizeof(cs_workspace) + 63);
  if (!memory || napi_add_env_cleanup_hook(env, free, memory) != napi_ok ||
      napi_create_function(env, "call", NAPI_AUTO_LENGTH, call, memory, &function) != napi_ok ||
      napi_set_named_property(env, exports, "call", function) != napi_ok) {
    napi_throw_error(env, NULL, "The kernel could not start.");
    return NULL;
  }
  return exports;
}
