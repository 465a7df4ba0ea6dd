/** The headers of the app's files, which `serve` and the service worker both send. */

/** WASM threads need a cross-origin isolated page. */
export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** A worker has the policy of its script. One that may download says so in the script's address. */
export const DOWNLOADS_FROM = 'downloads-from';
export type DownloadSource = 'hub' | 'mirror';

const DOWNLOAD_HOSTS = new Map<DownloadSource, string[]>([
  ['hub', ['https://huggingface.co', 'https://*.huggingface.co', 'https://*.hf.co']],
  // A mirror redirects to storage that nobody can name beforehand.
  ['mirror', ['https:', 'http:']],
]);

export function contentSecurityPolicy(hosts: readonly string[] = []): string {
  return [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self'",
    "img-src 'self'",
    ["connect-src 'self'", ...hosts].join(' '),
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

export function headersFor({ pathname, searchParams }: URL): Record<string, string> {
  const source = searchParams.get(DOWNLOADS_FROM) as DownloadSource;
  const hosts = pathname.endsWith('.js') ? DOWNLOAD_HOSTS.get(source) : [];
  return {
    ...ISOLATION,
    'Content-Security-Policy': `${contentSecurityPolicy(hosts)}; frame-ancestors 'none'`,
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  };
}
