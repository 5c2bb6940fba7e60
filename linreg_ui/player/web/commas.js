// A browser's number field drops a typed comma, so that 0,01 would become 1. Here it becomes a
// point, and is taken out again where it turns out to mark thousands, as in 2,000.

/** @type {EventTarget | null} The field whose point was typed as a comma. */
let field = null;

/** @param {string} text */
const insert = (text) => document.execCommand("insertText", false, text);

/** @param {string} text */
const withoutThousands = (text) => text.replace(/^(-?[1-9]\d*)[.,](\d{3})$/, "$1$2");

export function acceptCommas() {
  addEventListener("focusin", () => (field = null));
  addEventListener("beforeinput", (event) => {
    const { target, data } = event;
    if (!(target instanceof HTMLInputElement) || target.type !== "number") return;
    if (!data?.includes(",")) return void (data?.includes(".") && (field = null));
    event.preventDefault();
    // Pasted text with a point, or with several commas, has thousands marks.
    insert(
      /\.|,.*,/.test(data) ? data.replaceAll(",", "") : withoutThousands(data).replace(",", "."),
    );
    field = target;
  });
  addEventListener("input", ({ target }) => {
    if (target !== field || !(target instanceof HTMLInputElement)) return;
    const plain = withoutThousands(target.value);
    if (plain === target.value) return;
    field = null;
    target.select();
    insert(plain);
  });
}
