// Scrolls the code to the part that the address names, or that the reader clicks in.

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

unfoldForPrinting("details");
