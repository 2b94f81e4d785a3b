// When the control with the keyboard's focus goes, a browser starts again from the top of the page.
// This hands the focus to the nearest part of the page that is left.

/** What hides the elements in it. Asking the layout would cost a reflow. */
const HIDING = "[hidden], dialog:not([open]), details:not([open]) > :not(summary)";

/**
 * The focused element, and then those around it.
 * @type {HTMLElement[]}
 */
let lineage = [];

/** @type {(element: HTMLElement) => boolean} */
const isInView = (element) => element.isConnected && !element.closest(HIDING);

const changes = new MutationObserver(() => {
  if (isInView(lineage[0])) return;
  changes.disconnect();
  const isTaken = ![lineage[0], document.body].some((element) => element === document.activeElement);
  const heir = lineage.find(isInView);
  if (isTaken || !heir || heir === document.body) return;
  if (heir.tabIndex < 0 && !heir.hasAttribute("tabindex")) {
    heir.tabIndex = -1;
    heir.addEventListener("blur", () => heir.removeAttribute("tabindex"), { once: true });
  }
  heir.focus({ preventScroll: true });
});

/** @returns {void} */
export function keepFocus() {
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Node && lineage[0]?.contains(target))) changes.disconnect();
  });
  addEventListener("focusin", (event) => {
    lineage = event.composedPath().filter((target) => target instanceof HTMLElement);
    changes.disconnect();
    // The form never takes a field from under the cursor, and typing should not pay for the watch.
    if (lineage.length > 0 && !lineage[0].matches("#form input"))
      changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
  });
}
