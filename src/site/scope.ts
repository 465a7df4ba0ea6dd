/** What we use of a service worker's globals. TypeScript's own cannot share a project with the DOM's. */
import type { Order } from './protocol.ts';

export interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: ExtendableEvent;
  activate: ExtendableEvent;
  message: ExtendableEvent & MessageEvent<Order>;
  fetch: ExtendableEvent & {
    readonly request: Request;
    respondWith(response: Response | Promise<Response>): void;
  };
}

export interface Scope {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ readonly url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(
    type: Type,
    hear: (event: Events[Type]) => void,
  ): void;
}
