import { ColdsealError, type Kernel } from '@coldseal/format';
import { bindKernel } from '@coldseal/kernel';
import { loadNativeCall } from '@coldseal/kernel/native';

export const BACKEND_CHOICES = ['auto', 'wasm', 'native'] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];

export async function loadKernel(choice: BackendChoice): Promise<Kernel> {
  const native = choice === 'wasm' ? undefined : loadNativeCall();
  if (native) return bindKernel('native', native);
  if (choice === 'native') {
    throw new ColdsealError(
      'usage',
      'The native kernel is not built. Install a C compiler and run `npm run build`.',
    );
  }
  const { loadWasmCall } = await import('@coldseal/wasm');
  return bindKernel('wasm', await loadWasmCall());
}
