// Generated from the option tables by `scripts/site/reference.mjs`.

export interface Attributes {
  /** Which scene it shows. */
  scene: "bench" | "metaballs" | "xylophone" | "cream" | undefined;
  /** Everything after a link's `?`. Other attributes override it. */
  query: string | undefined;
  /** Forces a back end. It reads as the one in use. */
  backend: "webgpu" | "webgl2" | undefined;
  /** Adds the panel. */
  controls: boolean | "" | "folded" | `${boolean}` | undefined;
  /** The URL of a picture to show until the first frame. */
  poster: string | undefined;
  /** metaballs: The URL of a picture behind the blobs. */
  image: string | undefined;
  /** The page that `link()` points to. */
  site: string | undefined;
  /** A look, which other options override: Studio, Evening, Noon, Slate, Ember, Mercury, Lava, Sorbet, Clay, Lagoon, Headline, Bubble, Dew, Prism, Midnight, Amber, Sea glass, Crystal, Blush, Foundation, Oil paint, Icing, Night cream. */
  preset: string | undefined;
  /** Stops time. */
  paused: boolean | "" | `${boolean}` | undefined;
  /** Drawn pixels per CSS pixel. At 0 it follows the screen and the frame rate. */
  scale: number | `${number}` | undefined;
  /** bench: Where the sun stands: 0 is in front of the bench, 90 to its right. From behind, it throws the colours towards you. */
  "sun-direction": number | `${number}` | undefined;
  /** bench: How high the sun stands. A low sun casts long, coloured shadows. */
  "sun-height": number | `${number}` | undefined;
  /** bench: The angle from the sun's centre to its edge. A larger sun casts softer shadows; the real one is 0.27°. */
  "sun-size": number | `${number}` | undefined;
  /** bench: How bright the picture is. 2 lets in twice the light. */
  exposure: number | `${number}` | undefined;
  /** bench: The colour of the table. Coloured light shows best on a pale one. */
  table: string | undefined;
  /** bench: The colour of the tiles. The edges of glass show best against a dark one. */
  wall: string | undefined;
  /** bench: How many times slower than life the liquid moves. */
  "slow-motion": number | `${number}` | undefined;
  /** bench: as in a link. */
  lesson: string | number | boolean | undefined;
  /** bench: as in a link. */
  layout: string | number | boolean | undefined;
  /** bench: as in a link. */
  picked: string | number | boolean | undefined;
  /** bench: as in a link. */
  over: string | number | boolean | undefined;
  /** bench: as in a link. */
  tilt: string | number | boolean | undefined;
  /** bench: as in a link. */
  "tilt-yaw": string | number | boolean | undefined;
  /** bench: as in a link. */
  camera: string | number | boolean | undefined;
  /** bench: as in a link. */
  lab: string | number | boolean | undefined;
  /** bench: as in a link. */
  dispenser: string | number | boolean | undefined;
  /** bench: as in a link. */
  instrument: string | number | boolean | undefined;
  /** bench: as in a link. */
  wavelength: string | number | boolean | undefined;
  /** bench: as in a link. */
  instructions: string | number | boolean | undefined;
  /** bench: as in a link. */
  answers: string | number | boolean | undefined;
  /** bench: as in a link. */
  "hide-volumes": string | number | boolean | undefined;
  /** bench: as in a link. */
  tare: string | number | boolean | undefined;
  /** bench: as in a link. */
  clock: string | number | boolean | undefined;
  /** bench: as in a link. */
  timing: string | number | boolean | undefined;
  /** bench: as in a link. */
  speed: string | number | boolean | undefined;
  /** bench: as in a link. */
  worksheet: string | number | boolean | undefined;
  /** bench: as in a link. */
  edit: string | number | boolean | undefined;
  /** bench: as in a link. */
  pupil: string | number | boolean | undefined;
  /** bench: as in a link. */
  notebook: string | number | boolean | undefined;
  /** bench: as in a link. */
  journal: string | number | boolean | undefined;
  /** bench: as in a link. */
  "tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  cylinder: string | number | boolean | undefined;
  /** bench: as in a link. */
  beaker: string | number | boolean | undefined;
  /** bench: as in a link. */
  flask: string | number | boolean | undefined;
  /** bench: as in a link. */
  "volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  burette: string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-cylinder": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-beaker": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "solid-burette": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-cylinder": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-beaker": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "with-burette": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-cylinder": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-beaker": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "spilt-burette": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-cylinder": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-beaker": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "refill-burette": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-cylinder": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-beaker": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "into-burette": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-cylinder": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-beaker": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "curve-burette": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-tube-1": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-tube-2": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-tube-3": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-tube-4": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-tube-5": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-clean-tube": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-cylinder": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-beaker": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-volumetric-flask": string | number | boolean | undefined;
  /** bench: as in a link. */
  "record-burette": string | number | boolean | undefined;
  /** metaballs: Fills the frame, and shadows sink towards it. It may be transparent. */
  background: string | undefined;
  /** metaballs: The liquid's own colour. A deep one lets the light stand out. */
  body: string | undefined;
  /** metaballs: The colour of the rim and the highlights. Try warm on a cool body. cream: Where the light comes from, clockwise from the top. */
  light: string | number | `${number}` | undefined;
  /** metaballs: The number of blobs. A crowd wants a smaller radius and less blend. */
  count: number | `${number}` | undefined;
  /** metaballs: The size of one blob. The frame's short side is 4.4 across. */
  radius: number | `${number}` | undefined;
  /** metaballs: How readily blobs run together: from a sharp crease at 0 to one soft mass. */
  blend: number | `${number}` | undefined;
  /** metaballs: The reach of each blob's path. With too little they never part. */
  orbit: number | `${number}` | undefined;
  /** metaballs: The most steps a ray may take to close in on a surface. Fewer steps are longer. */
  detail: number | `${number}` | undefined;
  /** metaballs: The finish: clay at 0, wet by 0.5, close to metal at 2. */
  shine: number | `${number}` | undefined;
  /** metaballs: How clear the blobs are. Put a line of text behind them. */
  glass: number | `${number}` | undefined;
  /** metaballs: How far clear blobs bend and split what is behind them. At 1 they are window glass. xylophone: How far the glass bends what is behind it. */
  refraction: number | `${number}` | undefined;
  /** metaballs: The length of the loop, which has no seam. Longer is calmer. */
  period: number | `${number}` | undefined;
  /** metaballs: Picks the paths. A seed gives the same motion on every device. */
  seed: number | `${number}` | undefined;
  /** metaballs: Magnifies the picture about the middle of the swarm. */
  zoom: number | `${number}` | undefined;
  /** metaballs: Moves the swarm clear of a headline. At 1 its middle is on the right edge. */
  "offset-x": number | `${number}` | undefined;
  /** metaballs: Moves the swarm up or down. At 1 its middle is on the top edge. */
  "offset-y": number | `${number}` | undefined;
  /** metaballs: How strongly the pointer draws the blobs, even from over other content. */
  follow: number | `${number}` | undefined;
  /** metaballs: The most frames a second, to save power. At 0 it keeps up with the screen. */
  fps: number | `${number}` | undefined;
  /** metaballs: Above 0 the page's scrolling moves the blobs, in place of time: a tenth of the loop a window at 1. xylophone: Above 0 the page's scrolling moves the helix, in place of time: 8 bars a window at 1. cream: Above 0 the page's scrolling moves the light round: 45° a window at 1. */
  scrub: number | `${number}` | undefined;
  /** metaballs: as in a link. */
  time: string | number | boolean | undefined;
  /** metaballs: as in a link. */
  text: string | number | boolean | undefined;
  /** xylophone: The scale. The bars span three octaves of it. */
  tuning:
    | "pentatonic"
    | "major"
    | "minor"
    | "chromatic"
    | "minor-pentatonic"
    | "blues"
    | "dorian"
    | "whole-tone"
    | "hirajoshi"
    | undefined;
  /** xylophone: The lowest note. Sharps go by their flat names. */
  root:
    | "C"
    | "Db"
    | "D"
    | "Eb"
    | "E"
    | "F"
    | "Gb"
    | "G"
    | "Ab"
    | "A"
    | "Bb"
    | "B"
    | undefined;
  /** xylophone: The lowest note's octave. Middle C is in 4. */
  octave: number | `${number}` | undefined;
  /** xylophone: What the bars sound as if they were made of. */
  timbre: "glass" | "wood" | "metal" | undefined;
  /** xylophone: The first colour of the bars' ramp. */
  "ramp-1": string | undefined;
  /** xylophone: The ramp's second colour. */
  "ramp-2": string | undefined;
  /** xylophone: The ramp's middle colour. */
  "ramp-3": string | undefined;
  /** xylophone: The ramp's fourth colour. */
  "ramp-4": string | undefined;
  /** xylophone: The ramp's last colour. */
  "ramp-5": string | undefined;
  /** xylophone: How many times the ramp runs out and back up the helix. */
  "tint-wrap": number | `${number}` | undefined;
  /** xylophone: From clear glass to milky. */
  frost: number | `${number}` | undefined;
  /** xylophone: The rainbow sheen on the edges. */
  iridescence: number | `${number}` | undefined;
  /** xylophone: How far the hardest strike swings a bar. */
  swing: number | `${number}` | undefined;
  /** xylophone: How fast the helix turns. At 0 an untouched scene draws nothing. */
  twist: number | `${number}` | undefined;
  /** xylophone: How wide the pointer's wake of colour is, and how long it lasts. */
  wake: number | `${number}` | undefined;
  /** xylophone: A pattern shows off the frost and the refraction. */
  backdrop: "gradient" | "stripes" | "dots" | undefined;
  /** xylophone: The backdrop's colour at the top left. */
  "backdrop-top": string | undefined;
  /** xylophone: The backdrop's colour at the bottom right. */
  "backdrop-bottom": string | undefined;
  /** xylophone: as in a link. */
  phase: string | number | boolean | undefined;
  /** xylophone: as in a link. */
  tune: string | number | boolean | undefined;
  /** cream: The first cream's colour, where it lies thick. */
  "pigment-a": string | undefined;
  /** cream: The second cream's colour. Pigments mix as paints do, so dark ones dominate. */
  "pigment-b": string | undefined;
  /** cream: The third cream's colour. */
  "pigment-c": string | undefined;
  /** cream: The surface, which also shows through thin cream. */
  ground: string | undefined;
  /** cream: How far round a finger the cream is drawn along. More of it marbles more. */
  viscosity: number | `${number}` | undefined;
  /** cream: The yield stress. Soft cream melts smooth, and stiff cream keeps every ridge. */
  stiffness: number | `${number}` | undefined;
  /** cream: The width of a finger, on a plate 205 mm across. */
  brush: number | `${number}` | undefined;
  /** cream: How well a thin film hides the ground: from a glaze to full cover. */
  opacity: number | `${number}` | undefined;
  /** cream: The finish, from satin to wet. */
  gloss: number | `${number}` | undefined;
  /** cream: as in a link. */
  pigment: string | number | boolean | undefined;
  /** cream: as in a link. */
  painting: string | number | boolean | undefined;
}

/** Those whose attributes have hyphens also go by these names. */
export interface Properties {
  sunDirection: Attributes["sun-direction"];
  sunHeight: Attributes["sun-height"];
  sunSize: Attributes["sun-size"];
  slowMotion: Attributes["slow-motion"];
  tiltYaw: Attributes["tilt-yaw"];
  hideVolumes: Attributes["hide-volumes"];
  tube1: Attributes["tube-1"];
  tube2: Attributes["tube-2"];
  tube3: Attributes["tube-3"];
  tube4: Attributes["tube-4"];
  tube5: Attributes["tube-5"];
  cleanTube: Attributes["clean-tube"];
  volumetricFlask: Attributes["volumetric-flask"];
  solidTube1: Attributes["solid-tube-1"];
  solidTube2: Attributes["solid-tube-2"];
  solidTube3: Attributes["solid-tube-3"];
  solidTube4: Attributes["solid-tube-4"];
  solidTube5: Attributes["solid-tube-5"];
  solidCleanTube: Attributes["solid-clean-tube"];
  solidCylinder: Attributes["solid-cylinder"];
  solidBeaker: Attributes["solid-beaker"];
  solidFlask: Attributes["solid-flask"];
  solidVolumetricFlask: Attributes["solid-volumetric-flask"];
  solidBurette: Attributes["solid-burette"];
  withTube1: Attributes["with-tube-1"];
  withTube2: Attributes["with-tube-2"];
  withTube3: Attributes["with-tube-3"];
  withTube4: Attributes["with-tube-4"];
  withTube5: Attributes["with-tube-5"];
  withCleanTube: Attributes["with-clean-tube"];
  withCylinder: Attributes["with-cylinder"];
  withBeaker: Attributes["with-beaker"];
  withFlask: Attributes["with-flask"];
  withVolumetricFlask: Attributes["with-volumetric-flask"];
  withBurette: Attributes["with-burette"];
  spiltTube1: Attributes["spilt-tube-1"];
  spiltTube2: Attributes["spilt-tube-2"];
  spiltTube3: Attributes["spilt-tube-3"];
  spiltTube4: Attributes["spilt-tube-4"];
  spiltTube5: Attributes["spilt-tube-5"];
  spiltCleanTube: Attributes["spilt-clean-tube"];
  spiltCylinder: Attributes["spilt-cylinder"];
  spiltBeaker: Attributes["spilt-beaker"];
  spiltFlask: Attributes["spilt-flask"];
  spiltVolumetricFlask: Attributes["spilt-volumetric-flask"];
  spiltBurette: Attributes["spilt-burette"];
  refillTube1: Attributes["refill-tube-1"];
  refillTube2: Attributes["refill-tube-2"];
  refillTube3: Attributes["refill-tube-3"];
  refillTube4: Attributes["refill-tube-4"];
  refillTube5: Attributes["refill-tube-5"];
  refillCleanTube: Attributes["refill-clean-tube"];
  refillCylinder: Attributes["refill-cylinder"];
  refillBeaker: Attributes["refill-beaker"];
  refillFlask: Attributes["refill-flask"];
  refillVolumetricFlask: Attributes["refill-volumetric-flask"];
  refillBurette: Attributes["refill-burette"];
  intoTube1: Attributes["into-tube-1"];
  intoTube2: Attributes["into-tube-2"];
  intoTube3: Attributes["into-tube-3"];
  intoTube4: Attributes["into-tube-4"];
  intoTube5: Attributes["into-tube-5"];
  intoCleanTube: Attributes["into-clean-tube"];
  intoCylinder: Attributes["into-cylinder"];
  intoBeaker: Attributes["into-beaker"];
  intoFlask: Attributes["into-flask"];
  intoVolumetricFlask: Attributes["into-volumetric-flask"];
  intoBurette: Attributes["into-burette"];
  curveTube1: Attributes["curve-tube-1"];
  curveTube2: Attributes["curve-tube-2"];
  curveTube3: Attributes["curve-tube-3"];
  curveTube4: Attributes["curve-tube-4"];
  curveTube5: Attributes["curve-tube-5"];
  curveCleanTube: Attributes["curve-clean-tube"];
  curveCylinder: Attributes["curve-cylinder"];
  curveBeaker: Attributes["curve-beaker"];
  curveFlask: Attributes["curve-flask"];
  curveVolumetricFlask: Attributes["curve-volumetric-flask"];
  curveBurette: Attributes["curve-burette"];
  recordTube1: Attributes["record-tube-1"];
  recordTube2: Attributes["record-tube-2"];
  recordTube3: Attributes["record-tube-3"];
  recordTube4: Attributes["record-tube-4"];
  recordTube5: Attributes["record-tube-5"];
  recordCleanTube: Attributes["record-clean-tube"];
  recordCylinder: Attributes["record-cylinder"];
  recordBeaker: Attributes["record-beaker"];
  recordFlask: Attributes["record-flask"];
  recordVolumetricFlask: Attributes["record-volumetric-flask"];
  recordBurette: Attributes["record-burette"];
  offsetX: Attributes["offset-x"];
  offsetY: Attributes["offset-y"];
  ramp1: Attributes["ramp-1"];
  ramp2: Attributes["ramp-2"];
  ramp3: Attributes["ramp-3"];
  ramp4: Attributes["ramp-4"];
  ramp5: Attributes["ramp-5"];
  tintWrap: Attributes["tint-wrap"];
  backdropTop: Attributes["backdrop-top"];
  backdropBottom: Attributes["backdrop-bottom"];
  pigmentA: Attributes["pigment-a"];
  pigmentB: Attributes["pigment-b"];
  pigmentC: Attributes["pigment-c"];
}
