// Generated from the Rust types by `scripts/types`.

export type Action =
  CommonAction | BenchAction | MetaballsAction | XylophoneAction | CreamAction;

/** A scene has only the common readings and its own. */
export type Readings = CommonReadings &
  BenchReadings &
  MetaballsReadings &
  XylophoneReadings &
  CreamReadings;

/**
 * What the laboratory's panel shows of them.
 */
export type Apparatus = {
  /**
   * The picked one, or the one over the picked vessel.
   */
  burette: Burette | null;
  hasBurette: boolean;
  /**
   * These two are of the picked vessel.
   */
  isVolumetric: boolean;
  isOnBalance: boolean;
  instruments: Array<InstrumentEntry>;
  clockSeconds: number;
  isTiming: boolean;
};

export type Asked = {
  text: string;
  /**
   * Null unless it takes a number.
   */
  unit: string | null;
  choices: Array<string>;
  answer: string;
  /**
   * Why that cannot be read as a number.
   */
  fault: string | null;
};

export type Bar = number | string;

export type Bars = number | string;

/**
 * Those that are not serialised change no result, and so stay out of a pupil's journal.
 */
export type BenchAction =
  | { pick: { vessel: VesselId } }
  | {
      place: {
        kind: KindId;
        size?: Millilitres;
        x?: Millimetres;
        z?: Millimetres;
      };
    }
  | { move: { x?: Millimetres; z?: Millimetres } }
  | "remove"
  | "clear"
  | { fill: { ml: Millilitres } }
  | { fillSlowly: { ml: Millilitres } }
  | "empty"
  | {
      add: {
        reagent: ReagentId;
        molarity?: Molarity;
        ml?: Millilitres;
        grams?: Grams;
      };
    }
  | {
      deliver: {
        ml?: Delivery;
        drops?: Drops;
        seconds?: Seconds;
        opening?: Opening;
      };
    }
  | { pipette: { vessel: VesselId; ml: Dose } }
  | "makeUp"
  | "invert"
  | "underBurette"
  | "weigh"
  | "tare"
  | { setOut: { name: InstrumentName; x?: Millimetres; z?: Millimetres } }
  | { putAway: { name: InstrumentName } }
  | { clock: { seconds: Seconds } }
  | { readScale: { vessel?: VesselId } }
  | "frameVessel"
  | "frameBench"
  | { hideVolumes: { hidden: Switch } }
  | { tilt: { degrees: Tilt } }
  | "putDown"
  | "tap"
  | "share"
  | { pourInto: { vessel: VesselId; ml: Millilitres } }
  | { holdOver: { vessel: VesselId } }
  | "wipe"
  | { look: Look }
  | { laboratory: { open: Switch } }
  | { dispenser: { reagent: ReagentId; molarity?: Molarity } }
  | { dispense: { ml?: Dose; drops?: Drops } }
  | "swirl"
  | { wait: { seconds: Seconds } }
  | { speed: { times: Speed } }
  | { timer: { running: Switch } }
  | "clearRecord"
  | { bath: { celsius?: Celsius | null } }
  | { insulate: { on: Switch } }
  | { cross: { on: Switch } }
  | { syringe: { on: Switch } }
  | "rinse"
  | { lesson: { id: LessonId } }
  | { instrument: { name: InstrumentId } }
  | { wavelength: { nm: Wavelength } }
  | "clearCurve"
  | { instructions: { text: Text } }
  | { worksheet: { text: Text } }
  | { pupil: { name: Text } }
  | { step: { step: Index } }
  | { addColumn: { text: Text } }
  | { note: { row: Index; column: Index; text: Text } }
  | { answer: { question: Index; text: Text } }
  | { plot: { x: Index; y: Index; xScale?: Scale; yScale?: Scale } }
  | "markUnknown"
  | { removeQuestion: { unknown?: Index } }
  | { checkAnswer: { unknown?: Index; molarity: Molarity } };

/**
 * One that is on the bench.
 */
export type BenchInstrument = {
  name: string;
  /**
   * Its place, in mm.
   */
  x: number;
  z: number;
  /**
   * In g, °C, pH or seconds. It is null with nothing to measure.
   */
  reading: number | null;
};

/**
 * The bench as it is seen, which trails a command for as long as that takes to act out.
 */
export type BenchReadings = {
  /**
   * Null on an empty bench.
   */
  picked: string | null;
  inAirMl: number;
  onBenchMl: number;
  vessels: Array<Vessel>;
  /**
   * These count every command as over.
   */
  instruments: Array<BenchInstrument>;
  /**
   * While the laboratory is open.
   */
  lab?: Laboratory;
};

export type Burette = {
  id: string;
  /**
   * To the 0.05 mL that its scale can be read to, or why it cannot be read.
   */
  readingText: string;
  /**
   * How many drops a second its tap would give, wide open.
   */
  dropsPerSecond: number;
};

export type Celsius = number | string;

/**
 * An action and its arguments, as `act` takes them.
 */
export type Command = { name: string; args: Record<string, string> };

/**
 * The actions of every scene.
 */
export type CommonAction = "undo" | "redo" | "reset";

/**
 * The readings of every scene.
 */
export type CommonReadings = {
  /**
   * Nothing is moving and the picture is finished.
   */
  still: boolean;
  canUndo: boolean;
  canRedo: boolean;
};

export type CreamAction =
  | { dab: { x: Share; y: Share; pigment?: Pigment } }
  | "add"
  | { choose: { pigment: Pigment } }
  | "clear";

export type CreamReadings = {
  /**
   * The millilitres of each pigment.
   */
  volumes: [number, number, number];
};

export type Curve = {
  titrant: string;
  /**
   * The titrant's mL, the pH, and whether that is approximate.
   */
  points: Array<[number, number | null, boolean]>;
  /**
   * Each point's pH as the meter shows it.
   */
  pHTexts: Array<string | null>;
  /**
   * Each point's reading of the burette, if it came from one.
   */
  readings: Array<number | null>;
};

/**
 * In mL. A burette holds a little more than its size.
 */
export type Delivery = number | string;

export type Dispenser = {
  reagent: string;
  molarity: number;
  title: string;
  /**
   * From this bottle, since the picked vessel's curve began.
   */
  totalMl: number;
  totalMlText: string;
};

export type Distance = number | string;

/**
 * In mL: from a microlitre to a full burette.
 */
export type Dose = number | string;

/**
 * For a teacher.
 */
export type Draft = {
  /**
   * The worksheet as `act("worksheet")` takes it.
   */
  text: string;
  /**
   * Each one's id and name.
   */
  tools: Array<[string, string]>;
  /**
   * Each one's vessel and reagent: `beaker:HCl`.
   */
  unknowns: Array<string>;
};

export type Drops = number | string;

/**
 * The line of least squares.
 */
export type Fit = { slope: number; intercept: number; rSquared: number };

export type Fov = number | string;

export type Grams = number | string;

export type Headline = string;

export type Index = number | string;

export type InstrumentEntry = {
  id: string;
  name: string;
  /**
   * What it shows, while it is on the bench.
   */
  text: string | null;
};

export type InstrumentId = string;

export type InstrumentName = string;

export type KindId = string;

/**
 * The instruments count every command as over, with its liquid landed and mixed.
 */
export type Laboratory = {
  shelf: Array<ShelfEntry>;
  lessons: Array<LessonEntry>;
  vessels: Array<VesselEntry>;
  instructions: string;
  maxInstructions: number;
  instrument: string;
  wavelengthNm: number;
  dispenser: Dispenser;
  apparatus: Apparatus;
  reactions: Reactions;
  hidesVolumes: boolean;
  canUndo: boolean;
  /**
   * The picked one. On an empty bench it has no id, and is called "bench".
   */
  vessel: Sample;
  /**
   * Of the picked vessel, or of the one under the picked burette.
   */
  curve: Curve | null;
  unknowns: Array<Question>;
  /**
   * While a pupil is doing a worksheet, and at all other times.
   */
  task: Task | null;
  draft: Draft | null;
};

export type LastNote = { bar: number; hz: number };

export type LessonEntry = {
  id: string;
  title: string;
  /**
   * Whether it has a worksheet.
   */
  guided: boolean;
};

export type LessonId = string;

export type Logged = {
  wavelengthNm: number;
  /**
   * In seconds, between samples. The first is at 0.
   */
  interval: number;
  /**
   * °C, the absorbance through 1 cm, mL of gas and grams lost.
   */
  samples: Array<[number | null, number | null, number | null, number | null]>;
};

/**
 * The arguments of `look`. What they leave out stays as it is.
 */
export type Look = {
  yaw?: Yaw;
  pitch?: Pitch;
  distance?: Distance;
  target?: Target;
  fov?: Fov;
};

export type MarkedWork = {
  /**
   * Among the hand-ins.
   */
  index: number;
  pupil: string;
  /**
   * How many commands the pupil gave at the bench, apart from writing.
   */
  commands: number;
  /**
   * For each question: what was given, what is right, and whether they agree. A teacher marks free text.
   */
  answers: Array<[string, string | null, boolean | null]>;
  mark: number;
  outOf: number;
};

export type Marks = {
  title: string;
  /**
   * Each one's text and unit.
   */
  questions: Array<[string, string]>;
  rows: Array<MarkedWork>;
  /**
   * The index of each hand-in that was not marked, and why.
   */
  faults: Array<[number, string]>;
};

export type MetaballsAction =
  { seek: { seconds: Seconds } } | { write: { text: Headline } };

export type MetaballsReadings = {
  /**
   * The time within the loop.
   */
  seconds: number;
};

export type Millilitres = number | string;

export type Millimetres = number | string;

export type Molarity = number | string;

/**
 * The share of its full flow that a tap lets through.
 */
export type Opening = number | string;

export type Pigment = number | string;

export type Pitch = number | string;

export type Question = {
  question: string;
  /**
   * On the last answer that was checked.
   */
  verdict: string | null;
};

/**
 * All but `speed` and `record` are of the picked vessel.
 */
export type Reactions = {
  speed: number;
  bathCelsius: number | null;
  insulated: boolean;
  /**
   * What each shows, while it is in use.
   */
  syringeText: string | null;
  crossText: string | null;
  /**
   * Of the picked vessel, or of the one under the picked burette.
   */
  record: Logged | null;
};

export type ReagentId = string;

export type Recording = boolean | string;

/**
 * A pupil's work, to be done again.
 */
export type Replay = {
  /**
   * Their bench as it was handed out, with its time held.
   */
  query: string;
  commands: Array<Command>;
};

export type Sample = {
  id: string;
  name: string;
  ml: number;
  mlText: string;
  pHText: string | null;
  /**
   * The name and strength of each reagent that it was given.
   */
  given: Array<[string, string]>;
  /**
   * The same for those that making it an unknown would ask for.
   */
  askable: Array<[string, string]>;
  /**
   * Names, amounts in words, and mol/L.
   */
  species: Array<[string, string, number]> | null;
  /**
   * Wavelengths in nm and absorbances through 1 cm, which are null off the scale.
   */
  spectrum: Array<[number, number | null]> | null;
  pH: number | null;
  pHApproximate: boolean;
  solidMmol: number | null;
  /**
   * Millimoles by plain formula, of its precipitates and of any metal or marble.
   */
  solids: Record<string, number> | null;
  temperatureC: number | null;
  /**
   * Given off so far, at 25 °C and 1 atm.
   */
  gasMl: number | null;
  color: string | null;
  colorName: string | null;
  unknown: boolean;
  notes: Array<string>;
};

export type Scale = string;

export type Seconds = number | string;

/**
 * From 0 to 1, across the canvas or down it.
 */
export type Share = number | string;

export type ShelfEntry = {
  id: string;
  formula: string;
  name: string;
  group: string;
  /**
   * The colour on its label.
   */
  band: string;
  maxMolarity: number;
  /**
   * As a solid, if it is stocked as one: its formula with its water, and its molar mass.
   */
  solid: [string, number] | null;
};

export type Speed = number | string;

export type Strength = number | string;

export type Switch = boolean | string;

export type Target = readonly (number | string)[];

/**
 * For a pupil.
 */
export type Task = {
  title: string;
  pupil: string;
  steps: Array<string>;
  step: number;
  /**
   * Each reagent's id, and its strength unless the pupil chooses that.
   */
  shelf: Array<[string, number | null]>;
  tools: Array<string>;
  columns: Array<string>;
  rows: Array<Array<string>>;
  /**
   * For x and for y: a column, and 0 for its values, 1 for their reciprocals or 2 for their natural logarithms.
   */
  axes: [[number, number], [number, number]];
  points: Array<[number, number]>;
  fit: Fit | null;
  questions: Array<Asked>;
  /**
   * What follows the `#` of a link to `mark.html`. It is null until the pupil has a name.
   */
  handIn: string | null;
};

export type Text = string;

export type Tilt = number | string;

export type TuneName = string;

export type Vessel = {
  id: string;
  kind: string;
  /**
   * The nominal mL.
   */
  size: number;
  /**
   * Its place, in mm.
   */
  x: number;
  z: number;
  ml: number;
  capacityMl: number;
  /**
   * A burette's scale at the bottom of its meniscus. It is null for an empty one, and for other kinds.
   */
  readingMl: number | null;
  /**
   * Of what was weighed into it and has not dissolved.
   */
  undissolvedGrams: number;
  /**
   * These are null without a bath, the gas syringe or the cross.
   */
  bathCelsius: number | null;
  syringeMl: number | null;
  crossVisible: boolean | null;
  insulated: boolean;
  /**
   * Whether a slow reaction is under way.
   */
  reacting: boolean;
  tiltDegrees: number;
  sloshHz: number | null;
  meniscusMm: number | null;
  pH: number | null;
  pHApproximate: boolean;
  solidMmol: number | null;
  /**
   * Millimoles by plain formula, of its precipitates and of any metal or marble.
   */
  solids: Record<string, number> | null;
  temperatureC: number | null;
  /**
   * Given off so far, at 25 °C and 1 atm.
   */
  gasMl: number | null;
  color: string | null;
  colorName: string | null;
  unknown: boolean;
  notes: Array<string>;
};

export type VesselEntry = { id: string; name: string };

export type VesselId = string;

export type Wavelength = number | string;

export type XylophoneAction =
  | { strike: { bar: Bar; strength?: Strength } }
  | { scroll: { bars: Bars } }
  | { record: { on?: Recording } }
  | { play: { tune?: TuneName } }
  | "stop"
  | "toggle";

export type XylophoneReadings = {
  /**
   * How far the bars have moved up the helix.
   */
  phase: number;
  strikes: number;
  lastNote: LastNote | null;
  recording: boolean;
  playing: boolean;
  /**
   * How many the tune has.
   */
  notes: number;
};

export type Yaw = number | string;
