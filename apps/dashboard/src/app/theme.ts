import { type CSSVariablesResolver, createTheme } from '@mantine/core';

// Green is kept for what a signature proves, so nothing in the theme uses it.
export const theme = createTheme({
  primaryColor: 'ice',
  primaryShade: 6,
  colors: {
    ice: [
      '#eef4fe',
      '#dbe7fb',
      '#b6cef6',
      '#8fb3f0',
      '#6b9aea',
      '#467ddd',
      '#2a62c9',
      '#2253ae',
      '#1c448f',
      '#173772',
    ],
    dark: [
      '#dde3ec',
      '#b9c2d0',
      '#96a1b3',
      '#6c788c',
      '#323c4d',
      '#283140',
      '#1c2430',
      '#151b25',
      '#0e131b',
      '#090d13',
    ],
  },
  fontFamily: '-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif',
  fontFamilyMonospace: 'ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace',
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.25rem' },
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.375rem', lineHeight: '1.3' },
      h2: { fontSize: '0.875rem', lineHeight: '1.4' },
      h3: { fontSize: '0.8125rem', lineHeight: '1.4' },
    },
  },
  defaultRadius: 6,
  respectReducedMotion: true,
});

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#18202e',
    '--mantine-color-dimmed': '#5b677a',
    '--mantine-color-error': '#b3202c',
  },
  dark: { '--mantine-color-anchor': '#8fb3f0', '--mantine-color-error': '#ff9aa0' },
});
