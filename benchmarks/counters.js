// Runs in the page before its own scripts. `live.count()` gives the animation loops that are
// running and the WebGL contexts that are alive.

(() => {
  const request = requestAnimationFrame;
  const getContext = HTMLCanvasElement.prototype.getContext;
  const contexts = [];
  let callbacks = 0;

  window.requestAnimationFrame = (callback) => request((time) => (callbacks++, callback(time)));
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    const isNew = context && /webgl/.test(kind) && !contexts.some((c) => c.deref() === context);
    if (isNew) contexts.push(new WeakRef(context));
    return context;
  };

  window.live = {
    async count() {
      const before = callbacks;
      for (let frame = 0; frame < 20; frame++) await new Promise(request);
      const alive = contexts.filter((context) => context.deref()?.isContextLost() === false);
      return [Math.round((callbacks - before) / 20), alive.length];
    },
  };
})();
