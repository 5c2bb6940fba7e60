// Delays the app's websocket in both directions, and holds all its messages while `held` is set.

const waiting = [];
window.held = false;
window.inFlight = () => waiting.length;
const later = (act) => waiting.push([performance.now() + 120, act]);
setInterval(() => {
  while (!window.held && waiting[0]?.[0] <= performance.now()) waiting.shift()[1]();
}, 5);

window.WebSocket = class extends WebSocket {
  send(data) {
    const copy = data.slice();
    later(() => this.readyState === this.OPEN && super.send(copy));
  }
  addEventListener(type, listener) {
    super.addEventListener(type, type === "message" ? (e) => later(() => listener(e)) : listener);
  }
};
