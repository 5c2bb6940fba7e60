// What Python sends. scene.py is the other side of this contract.

type Series = Float64Array | Float32Array;
/** One run: for each channel, its value in each frame. `epoch` is always there. */
type Track = Record<string, Series>;
type Gesture = Record<string, unknown>;
/** Returns the gesture's number, where somebody will answer it. */
type Send = (gesture: Gesture) => number | void;

/** Coordinates that move: a sum of channel × shape terms. */
type Moving = { terms: [string | null, number | Series][] };

interface Mark {
  kind: "trail" | "line" | "dots" | "segments" | "arrow" | "start" | "star" | "squares";
  at: Moving[];
  to: Moving[];
  color: string;
  size: number;
  opacity: number;
  dash: number[];
  track: number;
  label: string;
  value: string;
  glides: boolean;
}

interface View {
  label: string;
  layout: string;
  marks: Mark[];
}

interface PanelSpec {
  id: string;
  title: string;
  description: string;
  legend: string;
  html: string;
  traces: string;
  backdrop: BackdropSpec | null;
  views: View[];
  revision: string;
  gesture: "" | "start" | "line" | "pick" | "points" | "hover";
  points: { x: Series; y: Series; stroke: number; most: number } | null;
}

interface Slider {
  setting: string;
  symbol: string;
  label: string;
  value: number;
  rungs: Series;
  nearest: number;
  marks: { kind: string; value: number; share: number; label: string; meaning: string }[];
  ladder: string;
}

interface Handles {
  line: Mark;
  per_slope: number[];
  per_height: number[];
  up: string;
  grid: string;
}

interface Cue {
  page: string;
  id: string;
  epoch: number;
  play: boolean;
  present: boolean;
  panel?: string | null;
  speed?: number;
  views?: Record<string, number>;
  /** The panels that show their gradient field. */
  fields?: string[];
}

interface Scene {
  tracks: Track[];
  panels: PanelSpec[];
  areas: string[];
  rows: string;
  header: string;
  card: string;
  alpha: number | null;
  status: string;
  sliders: Slider[];
  handles: Handles | null;
  heard: number;
  cue: Cue;
  paging: boolean;
  steps: number;
  near: number | null;
}

interface Ladder {
  setting: string;
  id: string;
  channels: Track;
  ends: number[];
  statuses: string[];
  verdicts: Record<string, string>;
}

interface Grid {
  setting: string;
  id: string;
  epoch: Series;
  channels: Track;
  side: number;
  low: number[];
  high: number[];
  exact: boolean;
  powers: Record<string, number>;
  remark: string;
}

/** A run that was sent ahead, shown during a drag. It names the setting that it changes. */
type Preview = { track: Track; status: string; verdict: string; alpha?: number; momentum?: number };

type TabMessage =
  | { kind: "post" }
  | { kind: "part"; id: string; text: string; name: string }
  | { kind: "settings"; id: string; text: string; heard: number; parts: string[]; pages: string[] };

/** What Streamlit hands to the loader. */
interface Component {
  data: any;
  parentElement: HTMLElement;
  setStateValue: (name: string, value: unknown) => void;
  setTriggerValue: (name: string, value: unknown) => void;
}

/** A moment of a track: frame `index`, and `blend` of the way to the next one. */
interface Moment {
  track: Track;
  index: number;
  blend: number;
}

interface Look {
  font: string;
  size: number;
  color: (name: string) => string;
  key: string;
}

interface Projection {
  /** For each axis, from data units to 0…1 across the plot. */
  unit: ((value: number) => number)[];
  /** From 0…1 to CSS pixels. */
  pixel: (point: number[]) => number[];
  /** Changes whenever the projection does. */
  signature: string;
  /** Of a 2D plot: its left, top, width and height, and the way from pixels to data units. */
  flat?: { box: number[]; data: (pixel: number[]) => number[] };
}

/** Where marks are drawn. The `heads` come last, so that no line runs through them.
 * With `ahead`, each trail also shows faintly where it will go. */
interface Stage {
  context: CanvasRenderingContext2D;
  projection: Projection;
  look: Look;
  heads: [number[], Mark][];
  ahead: boolean;
  /** On the colour scale, strokes get an edge in the paper's colour. */
  cased: boolean;
  /** The star and the starts, which an arrow keeps clear of. */
  landmarks: { at: number[]; radius: number }[];
}

declare const Plotly: any;
