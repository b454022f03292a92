// The shapes that `src/browser` hands to JavaScript.

declare namespace Meniscus {
  type Backend = import("./meniscus.d.ts").Backend;
  type Options = import("./meniscus.d.ts").Options;
  type Readings = import("./meniscus.d.ts").Readings;
  type Laboratory = import("./meniscus.d.ts").Laboratory;
  type Task = import("./scenes.d.ts").Task;
  type Marks = import("./scenes.d.ts").Marks;
  type Replay = import("./scenes.d.ts").Replay;
  type Bindings = typeof import("#built/bindings.d.ts");
  type Device = import("#built/bindings.d.ts").Device;
  type Screen = import("#built/bindings.d.ts").Screen;
  type Sheet = import("#built/bindings.d.ts").Sheet;
  type View = import("#built/bindings.d.ts").View;
  type Pair = [number, number];

  interface Wasm {
    url: URL;
    bytes: number;
  }

  interface Bundle {
    backend: Backend;
    /** The ids of the scenes that it holds. */
    scenes: string[];
    wasm: Wasm;
    glue(): Promise<{ default(): Bindings }>;
  }

  interface Lesson {
    id: string;
    topic: string;
    title: string;
    about: string;
    practicals: string[];
    guided: boolean;
  }

  interface Entry {
    id: string;
    title: string;
    description: string;
    hint: string;
    keys: string;
    takesGestures: boolean;
    options: Spec[];
    commonOptions: Spec[];
    presets: string[];
    parameters: string[];
  }

  /** What is known of a scene before its wasm has come. */
  interface Outline {
    poster: URL | undefined;
    /** A picture of each preset, side by side. */
    looks: URL | undefined;
    takesGestures: boolean;
    defaults: Options;
    parameters: string[];
  }

  type Spec = {
    name: string;
    label: string;
    description: string;
    default: Options[string];
  } & (
    | { kind: "number"; range: Pair; good: Pair; step: number; unit: string }
    | { kind: "choice"; choices: string[] }
    | { kind: "color" }
    | { kind: "switch" }
  );

  type Control = Chips | Slider | Line | Button | Shelf | Module;

  interface Chips {
    kind: "chips";
    label: string;
    action: string;
    argument: string;
    chosen: string;
    chips: { id: string; label: string; color: string }[];
  }

  interface Slider {
    kind: "slider";
    label: string;
    action: string;
    argument: string;
    value: number;
    range: Pair;
    step: number;
    unit: string;
  }

  interface Line {
    kind: "text";
    label: string;
    action: string;
    argument: string;
    value: string;
  }

  interface Button {
    kind: "button";
    label: string;
    action: string;
    main: boolean;
  }

  interface Shelf {
    kind: "shelf";
    label: string;
    rows: { kind: string; title: string; sizes: number[]; outline: Pair[] }[];
    isBenchEmpty: boolean;
  }

  interface Module {
    kind: "module";
    label: string;
    path: string;
    open: boolean;
    isNeeded: boolean;
  }

  interface Lettering {
    size: Pair;
    extent: Pair;
    levels: number;
    marks: (
      | { bar: [number, number, number, number] }
      | { picture: true }
      | Headline
      | Text
    )[];
  }

  interface Headline {
    headline: string;
    size: number;
    maxWidth: number;
  }

  /** What an element lends to its scene's lettering. */
  interface Lent {
    /** As in the `font` property. */
    font: string;
    picture?: HTMLImageElement;
  }

  /** What a video will be. */
  interface Shoot {
    width: number;
    height: number;
    fps: number;
    frames: number;
    sampleRate: number | null;
  }

  interface Text {
    text: string;
    baseline: Pair;
    size: number;
    maxWidth: number;
    bold: boolean;
  }
}

declare module "*.css" {
  const text: string;
  export default text;
}
