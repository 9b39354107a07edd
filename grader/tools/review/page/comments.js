// Comments on the lines of the code that is shown.

import {$, button, element, fill, say} from "./basics.js";
import {change, decide, findAll, newId, row, snapshot, state} from "./state.js";

const lines = () => [...document.querySelectorAll("#work .work li[data-line]")];

/** Earlier comments that have all the typed words, the most used first. */
function suggestions(typed) {
  const words = typed.toLowerCase().split(/\s+/);
  return Object.entries(state.screen.phrases)
    .filter(([text]) => text !== typed && words.every(word => text.toLowerCase().includes(word)))
    .sort((one, other) => other[1] - one[1])
    .slice(0, 5)
    .map(([text]) => text);
}

/** Opens the editor under a line, for a new comment or for `given`. Keeps any unsaved text instead. */
export function editComment(line, given) {
  const opened = $("#work .editor input");
  if (opened && opened.value !== opened.defaultValue) return opened.focus();
  $("#work .editor")?.remove();
  const known = snapshot();
  const subject = {kind: "comment", student: row().key, id: given?.id ?? newId()};
  const input = element("input", {defaultValue: given?.text ?? "", placeholder: say("comment"), autocomplete: "off"});
  const earlier = element("div.earlier");
  const save = async text => {
    const content = text.trim() && {text, place: line.dataset.file, number: Number(line.dataset.line)};
    await decide(() => [change(subject, content, known)]);
    if (content) state.screen.phrases[text] = (Number(state.screen.phrases[text]) || 0) + 1;
    editor.remove();
  };
  const submit = text => save(text).catch(() => {});  // The editor stays, and the page says why.
  const move = by => {
    const stops = [input, ...earlier.children];
    stops.at((stops.indexOf(document.activeElement) + by) % stops.length).focus();
  };
  const editor = element("form.editor", {
    onsubmit: event => { event.preventDefault(); submit(input.value); },
    onkeydown: event => {
      if (event.key === "Escape") editor.remove();
      const by = {ArrowDown: 1, ArrowUp: -1}[event.key];
      if (by) { event.preventDefault(); move(by); }
    },
  }, element("p", {}, input, element("button.main", {}, say("save")), given && button("danger", say("remove"), () => submit(""))), earlier);
  input.oninput = () => fill(earlier, suggestions(input.value).map(text => button("phrase", text, () => submit(text))));
  input.oninput();
  line.append(editor);
  input.focus();
}

/** The editor opens at the line under the pointer, or else where the part's code starts. */
export function commentHere() {
  const line = $("#work li[data-line]:hover") ?? $("#work .blamed") ?? $("#work [data-starts]") ?? lines()[0];
  if (lines().includes(line)) editComment(line);
}

export function drawComments() {
  document.querySelectorAll("#work .comment").forEach(each => each.remove());
  const all = lines();
  for (const given of all.length > 0 ? findAll("comment", row().key) : []) {
    // If the code has changed, the line may be gone.
    const line = all.find(({dataset}) => dataset.file === given.place && Number(dataset.line) === given.number) ?? all[0];
    line.append(element(`p.comment.${given.code === row().code ? "" : "old"}`, {onclick: () => editComment(line, given)}, given.text));
  }
}

$("#work").addEventListener("click", ({target}) => {
  const line = target.closest(".work li[data-line]");
  if (line && !target.closest(".comment, .editor") && getSelection().isCollapsed) editComment(line);
});
