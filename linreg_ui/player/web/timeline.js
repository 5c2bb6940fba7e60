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
    this.epoch = this.stops[floorIndex(this.stops, epoch)];
    this.atEnd = this.last > 0 && this.epoch === this.last;
  }

  /** Go to the neighbouring whole epoch. @param {1 | -1} direction */
  step(direction) {
    let index = floorIndex(this.stops, this.epoch) + direction;
    while (this.stops[index] % 1) index += direction;
    this.seek(this.stops[index] ?? (direction > 0 ? this.last : 0));
  }

  toggle() {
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
