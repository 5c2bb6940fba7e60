// The playhead: which epoch is on screen, and how it moves during play.

/** The last index whose value is at most `value`. @param {Series} sorted @param {number} value */
export function floorIndex(sorted, value) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Timeline {
  /** @type {Series} The epochs that have a frame. */
  stops = new Float64Array(1);
  epoch = 0;
  playing = false;
  speed = 1;
  /** Resting on the last epoch: a longer run then shows its end too. */
  atEnd = false;
  /** @type {Pick<Scene, "steps" | "near">} */
  #scene = { steps: 1, near: null };
  /** @type {number | null} An epoch whose frame is still on its way from Python. */
  #wanted = null;

  /** @param {(epoch: number) => void} ask Asks for the frames around an epoch. */
  constructor(ask) {
    this.ask = ask;
  }

  get last() {
    return this.stops[this.stops.length - 1];
  }

  /** The epoch of the frame on screen. */
  get shown() {
    return this.stops[floorIndex(this.stops, this.epoch)];
  }

  /** Most of the motion is early, so time runs with the logarithm of the epoch.
   * @param {number} epoch */
  #paced(epoch) {
    return Math.log1p(epoch / (4 * (this.stops[1] ?? 1)));
  }

  /** How far along the run is, 0…1, in playing time. */
  get progress() {
    return this.last ? this.#paced(Math.min(this.epoch, this.last)) / this.#paced(this.last) : 0;
  }

  /** @param {number} progress */
  epochAt(progress) {
    if (progress >= 1) return this.last;
    return 4 * (this.stops[1] ?? 1) * Math.expm1(progress * this.#paced(this.last));
  }

  /** @param {Track[]} tracks */
  follow(tracks) {
    this.stops = Float64Array.from(new Set(tracks.flatMap(({ epoch }) => [...epoch]))).sort();
    if (this.atEnd) this.epoch = this.last;
  }

  /** Pause on the frame at or before an epoch. @param {number} epoch */
  seek(epoch) {
    this.playing = false;
    this.#wanted = null;
    this.epoch = this.stops[floorIndex(this.stops, epoch)];
    this.atEnd = this.last > 0 && this.epoch === this.last;
  }

  /** Go to the next or the last of an epoch's `steps`. @param {1 | -1} direction */
  step(direction, steps = this.#scene.steps) {
    const now = (this.#wanted ?? this.shown) * steps;
    // The margin is for rounding: (1 / 49) * 49 is a little less than 1.
    const next = direction > 0 ? Math.floor(now + 1e-6) + 1 : Math.ceil(now - 1e-6) - 1;
    this.#reach(Math.max(0, Math.min(this.last, next / steps)));
  }

  /** Pause on exactly this epoch. Where a long run has no frame for it, Python is asked for one.
   * @param {number} epoch */
  #reach(epoch) {
    const [index, { near }] = [floorIndex(this.stops, epoch), this.#scene];
    if (this.stops[index] === epoch || epoch > this.last) return this.seek(epoch);
    // There is nobody to ask, or this was the answer: the nearest frame that way has to do.
    if (near === null || near === epoch)
      return this.seek(this.stops[epoch > this.shown ? index + 1 : index]);
    if (this.#wanted === null) this.ask(epoch);
    this.seek(this.epoch);
    this.#wanted = epoch;
  }

  /** A scene has come, perhaps with the frame that was wanted.
   * @param {Scene} scene @param {number | null} start The epoch that its cue pauses on. */
  receive(scene, start) {
    const epoch = start ?? this.#wanted;
    [this.#scene, this.#wanted] = [scene, null];
    if (epoch !== null && Math.round(epoch * scene.steps) / scene.steps === epoch)
      this.#reach(epoch);
  }

  toggle() {
    this.#wanted = null;
    if (this.playing) return this.seek(this.epoch);
    if (this.epoch >= this.last) this.epoch = 0;
    this.playing = this.last > 0;
    this.atEnd = false;
  }

  /** @param {number} seconds */
  advance(seconds) {
    const duration = Math.min(12, Math.max(1.5, 2.4 * this.#paced(this.last)));
    this.epoch = this.epochAt(this.progress + (seconds * this.speed) / duration);
    if (this.epoch >= this.last) this.seek(this.last);
  }

  /** During play, marks glide from one frame to the next. At rest they sit on a frame.
   * @param {Track} track @returns {Moment} */
  moment(track) {
    const index = floorIndex(track.epoch, this.epoch);
    const [from, to] = [track.epoch[index], track.epoch[index + 1]];
    return { track, index, blend: this.playing && to ? (this.epoch - from) / (to - from) : 0 };
  }
}
