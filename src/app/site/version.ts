/** The page's side of the service worker: isolation, offline use and updates. */
import { create } from 'zustand';
import { SERVICE_WORKER, type Order } from '../../site/protocol.ts';

interface Version {
  /** Every file is kept in the browser. */
  readonly worksOffline?: boolean;
  /** A newer version, whole and waiting. */
  readonly update?: ServiceWorker;
}

export const useVersion = create<Version>(() => ({}));

/** After this long, an app with no threads is better than a blank page. */
const LONGEST_WAIT_MS = 10_000;
/** The first screen and what the user does first have the line to themselves for this long. */
const KEEP_DELAY_MS = 2000;
const RELOADED = 'reloaded-for-isolation';

/**
 * Settles when the app may be shown. Where the host sets no headers, a first visit needs a reload
 * for its threads, which happens here, before there is anything to lose.
 */
export async function startServiceWorker(): Promise<void> {
  if (import.meta.env.DEV || !navigator.serviceWorker) return;
  const hasReloaded = sessionStorage.getItem(RELOADED) !== null;
  sessionStorage.removeItem(RELOADED);
  // The browser or the host may refuse a service worker, and the app works without one.
  const isActive = register().then(
    () => true,
    () => false,
  );
  if (crossOriginIsolated || hasReloaded) return;
  const tooLate = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
  if (!(await Promise.race([isActive, tooLate]))) return;
  sessionStorage.setItem(RELOADED, '');
  location.reload();
  await new Promise(() => {});
}

/** Reloads into the new version. Gives false, and does nothing, while the app is open in another tab. */
export function applyUpdate(update: ServiceWorker): Promise<boolean> {
  return ask(update, 'take-over');
}

async function register(): Promise<void> {
  const { serviceWorker } = navigator;
  let { controller } = serviceWorker;
  // Only `applyUpdate` replaces a controller, and this page's files go with the old one.
  serviceWorker.addEventListener('controllerchange', () => {
    if (controller) location.reload();
    controller = serviceWorker.controller;
  });

  const registration = await serviceWorker.register(SERVICE_WORKER);
  const offer = (): void => {
    const { installing, waiting } = registration;
    useVersion.setState({ update: (controller && waiting) || undefined });
    installing?.addEventListener('statechange', offer);
  };
  registration.addEventListener('updatefound', offer);
  offer();

  await serviceWorker.ready;
  const keep = async (): Promise<void> =>
    useVersion.setState({ worksOffline: await ask(registration.active!, 'keep') });
  setTimeout(keep, KEEP_DELAY_MS);
  addEventListener('online', keep);
  // Browsers look for an update only when a page loads, and a tab may stay open for weeks.
  addEventListener('focus', () => void registration.update().catch(() => undefined));
}

function ask(worker: ServiceWorker, order: Order): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(order, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
