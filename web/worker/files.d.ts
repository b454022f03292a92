/** In `worker.js`, as the build defines it. */
declare const FILES: { url: string; revision: string; integrity?: string }[];
