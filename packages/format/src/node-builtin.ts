/** One of Node's modules, or undefined in a browser. Asking at run time keeps it out of bundles. */
export function nodeBuiltin<Module>(name: `node:${string}`): Module | undefined {
  return (
    globalThis as { process?: { getBuiltinModule?(name: string): Module } }
  ).process?.getBuiltinModule?.(name);
}
