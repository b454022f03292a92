// `<meniscus-scene>` in React's JSX. Without React's types, this declares nothing that is used.
import type * as Own from "./meniscus.js";

type Listeners = {
  onchange?: (event: Event) => void;
  onerror?: (event: ErrorEvent) => void;
};

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      // prettier-ignore
      // @ts-ignore These two are React's.
      "meniscus-scene": DetailedHTMLProps<HTMLAttributes<Own.MeniscusScene>, Own.MeniscusScene>
        & Partial<Own.Attributes & Own.Properties & Listeners>;
    }
  }
}
