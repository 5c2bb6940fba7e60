// A file dropped anywhere on the page goes to the sidebar's uploader. app.css draws the cue.

/** @returns {HTMLInputElement | null} */
const uploader = () => document.querySelector(".st-key-upload input[type=file]");
/** @param {boolean} shown */
const cue = (shown) => document.documentElement.classList.toggle("de-dropping", shown);

/** The files of a drag, unless it is over an uploader of its own. @param {DragEvent} event */
function transferOf({ dataTransfer, target }) {
  const own = target instanceof Element && target.closest("[data-testid=stFileUploaderDropzone]");
  return dataTransfer?.types.includes("Files") && !own ? dataTransfer : null;
}

/** @param {DragEvent} event */
function hover(event) {
  const transfer = transferOf(event);
  cue(!!(transfer && uploader()));
  if (!transfer) return;
  // Left to itself, the browser would open the file in place of the app.
  event.preventDefault();
  transfer.dropEffect = uploader() ? "copy" : "none";
}

/** @param {DragEvent} event */
function drop(event) {
  const [transfer, input] = [transferOf(event), uploader()];
  cue(false);
  if (!transfer || !input) return;
  event.preventDefault();
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

addEventListener("dragover", hover, true);
addEventListener("drop", drop, true);
addEventListener("dragleave", (event) => event.relatedTarget || cue(false), true);

export {};
