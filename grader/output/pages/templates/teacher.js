// Scrolls the code to the part that the address names, or that the reader clicks in.
"use strict";

function showCodeOf(part) {
  const line = document.querySelector(`[data-starts~="${CSS.escape(part)}"]`);
  const code = document.querySelector(".code");
  if (line) code.scrollTop = line.offsetTop - 3 * line.offsetHeight;
}

for (const event of ["DOMContentLoaded", "hashchange"]) {
  addEventListener(event, () => showCodeOf(location.hash.slice(1)));
}
addEventListener("click", ({ target }) => {
  const heading = target.closest("section[id] > h2");
  if (heading) showCodeOf(heading.parentElement.id);
});

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details:not([open])")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
});
