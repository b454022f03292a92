import "./jsx.js";
import type { Attributes, Properties } from "./properties.js";
import type { Action, Readings } from "./scenes.js";

export type * from "./properties.js";
export type * from "./scenes.js";

export type Backend = "webgpu" | "webgl2";

/** Option values by name. Colours are read back as `#rrggbb` or `#rrggbbaa`. */
export type Options = Record<string, number | string | boolean>;

type NameOf<Variant> = Variant extends string ? Variant : keyof Variant;
export type ActionName = NameOf<Action>;

interface Held {
  /** It carries on the last action of its name, and is undone with that. */
  held?: boolean;
}
type Rest<Fields> = {} extends Fields
  ? [args?: Fields & Held]
  : [args: Fields & Held];
type RestOf<Variant, Name extends string> = Variant extends Name
  ? Rest<Held>
  : Variant extends Record<Name, infer Fields>
    ? Rest<Fields>
    : never;
/** What follows an action's name. */
export type ActionArguments<Name extends ActionName> = RestOf<Action, Name>;

export interface VideoRequest {
  /** Up to 180. Without it, one loop, tune or painting, or else 10. */
  seconds?: number;
  /** From 16 to 4096. The scene's shape decides a side that is not given. */
  width?: number;
  height?: number;
  /** Up to 60, and 30 if it is not given. */
  fps?: number;
  /** Cancels it. */
  signal?: AbortSignal;
  /** Is called after each frame, with the share that is done. It may call `act` and `set`. */
  onprogress?: (share: number) => void;
}

export interface MeniscusSceneEventMap extends HTMLElementEventMap {
  /** `link()` has changed. */
  change: Event;
  /** The scene could not start, or has stopped. */
  error: ErrorEvent;
}

/** Setting a property sets its attribute, and `undefined` removes that. */
export interface MeniscusScene extends Attributes, Properties {}

/** `<meniscus-scene>`. Importing the module defines it. */
export class MeniscusScene extends HTMLElement {
  /** The first frame is drawn. Changing the scene makes a new promise. */
  readonly ready: Promise<void>;
  /** Empty until the scene has started. */
  readonly options: Options;
  /** Changes all of these options, or throws and changes none. */
  set(changes: Options): void;
  /** Does what a control does. Bad arguments throw, and change nothing. */
  act<Name extends ActionName>(
    name: Name,
    ...args: ActionArguments<Name>
  ): void;
  read(): Promise<Readings>;
  /** The URL that reopens this state. */
  link(): string;
  /** A fully refined PNG of the scene alone, up to 4096 pixels a side. */
  snapshot(size?: { width?: number; height?: number }): Promise<Blob>;
  /** An MP4 of the scene from now on, made a frame at a time. */
  record(request?: VideoRequest): Promise<Blob>;
  /** Shows a short message over the scene, and announces it to screen readers. */
  notify(text: string): void;

  addEventListener<K extends keyof MeniscusSceneEventMap>(
    type: K,
    listener: (this: MeniscusScene, event: MeniscusSceneEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "meniscus-scene": MeniscusScene;
  }
}
