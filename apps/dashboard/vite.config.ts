import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    // The service's content security policy lets no script or WASM come from a data: address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1024,
  },
});
