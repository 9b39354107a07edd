// Comes before a page's own script.
"use strict";

/** Opens the folded elements that match `selector`, while the page is printed. */
function unfoldForPrinting(selector) {
  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = [...document.querySelectorAll(`${selector}:not([open])`)];
    for (const details of unfolded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of unfolded) details.open = false;
  });
}
