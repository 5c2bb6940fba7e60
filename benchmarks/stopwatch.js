// Runs in the page before its own scripts, so that no time includes a trip to Playwright.

(() => {
  const player = () => document.querySelector("[data-testid=player]");
  const frame = () => new Promise(requestAnimationFrame);

  /** A message posted in an animation frame arrives once that frame has been rendered. */
  async function rendered() {
    await frame();
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    return performance.now();
  }

  /** The time of the first rendered frame after a change of the page makes `holds` true. */
  function when(holds, patience = 60_000) {
    return new Promise((resolve, reject) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        resolve(rendered());
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
      setTimeout(() => reject(new Error(`Never came true: ${holds}`)), patience);
    });
  }

  /** What `read` finds in the player, once all panels are drawn. */
  const shown = (read) => (player()?.dataset.ready === "true" ? read(player()) : undefined);

  /** The title that `count` Plotly charts share. Plotly draws a title after the traces. */
  function title(count) {
    const titles = [...document.querySelectorAll(".gtitle")].map((node) => node.textContent);
    return titles.length === count && new Set(titles).size === 1 ? titles[0] : undefined;
  }

  /** Milliseconds from the next event of a type until `read` gives another value. */
  async function response(type, read) {
    const event = await new Promise((resolve) =>
      addEventListener(type, resolve, { capture: true, once: true }),
    );
    const before = read();
    return (await when(() => ![before, undefined].includes(read()))) - event.timeStamp;
  }

  /** For each move of a drag: its delay, and if the next frame showed a new value of `fact`.
   * A move that leaves a slider on its rung has nothing to show, and does not count. */
  function drag(fact) {
    const moves = [];
    const note = async ({ timeStamp, target, buttons }) => {
      if (!buttons) return;
      const [rung, before] = [target.value, player().dataset[fact]];
      const end = await rendered();
      if (target.type !== "range" || target.value !== rung)
        moves.push([end - timeStamp, player().dataset[fact] !== before]);
    };
    player().addEventListener("pointermove", note, { capture: true });
    return moves;
  }

  /** The times of the frames in which something was drawn. `listen` is given a bell to ring. */
  async function drawnFrames(listen, isOver) {
    const times = [];
    let drew = false;
    listen(() => (drew = true));
    while (!isOver(times)) {
      const time = await frame();
      if (drew) times.push(time);
      drew = false;
    }
    return times;
  }

  /** The player writes data-epoch whenever it has drawn, and at no other time. */
  const playerFrames = () =>
    drawnFrames(
      (ring) => new MutationObserver(ring).observe(player(), { attributeFilter: ["data-epoch"] }),
      (times) => times.length && player().dataset.playing === "false",
    );

  const plotlyFrames = (span) =>
    drawnFrames(
      (ring) => document.querySelector(".js-plotly-plot").on("plotly_animatingframe", ring),
      (times) => times.length > 2 && performance.now() - times[0] > span,
    );

  const firsts = {
    frame: when(() => player()?.dataset.epoch),
    ready: when(() => shown(() => true)),
    chart: when(() => document.querySelector(".js-plotly-plot .point")),
  };
  // A page has either a player or a chart, so some of these never come.
  for (const first of Object.values(firsts)) first.catch(() => {});

  window.stopwatch = { firsts, shown, title, response, drag, playerFrames, plotlyFrames, rendered };
})();
