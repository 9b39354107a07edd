// Starts the page, and binds the keys.

import * as actions from "./actions.js";
import {$, say} from "./basics.js";
import {commentHere} from "./comments.js";
import {drawList, drawTop, drawWho, found} from "./lists.js";
import {drawPanel} from "./panel.js";
import {arrange, findAll, open, show, state, undo, watch} from "./state.js";
import {drawWork, editDaysLate} from "./work.js";

function toggleNames() {
  state.hidesNames = !state.hidesNames;
  localStorage.setItem("hidesNames", state.hidesNames);
  arrange();
  state.draw();
}

const everywhere = {
  "enter": actions.done,
  "j": () => actions.step(1),
  "arrowright": () => actions.step(1),
  "k": () => actions.step(-1),
  "arrowleft": () => actions.step(-1),
  "p": () => actions.stepPart(1),
  "o": () => actions.stepPart(-1),
  "u": undo,
  "h": toggleNames,
  "/": () => $("#search").focus(),
  "?": () => $("#keys").showModal(),
};
const inPart = {
  ".": () => actions.stepMember(1),
  ",": () => actions.stepMember(-1),
  "a": actions.acceptRepair,
  "m": actions.editMark,
  "f": actions.giveFullMarks,
  "n": () => actions.editItem(),
  "c": commentHere,
  "x": actions.toggleApart,
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map(n => [n, () => actions.toggleItem(findAll("item")[n - 1])])),
};
const inHandIn = {"n": () => actions.editAdjustment(), "l": editDaysLate};

addEventListener("keydown", event => {
  const key = event.key?.toLowerCase();
  const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  // A dialog that has just closed may still have the focus.
  const control = event.target.closest(key === "enter" ? "input, .editor, a, button, summary" : "input, .editor");
  const isTaken = $("dialog[open]") || (control && !control.closest("dialog"));
  if (!state.screen || isTaken || (!isUndo && (event.ctrlKey || event.metaKey || event.altKey))) return;
  const action = isUndo ? undo : everywhere[key] ?? (state.screen.part ? inPart : inHandIn)[key];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || /^(j|k|arrow)/.test(key)) action();
});

// A button that is clicked does not keep the focus, so Enter still means "done".
addEventListener("click", event => event.detail > 0 && !event.target.closest("dialog") && event.target.closest("a, button, summary")?.blur());
addEventListener("beforeunload", event => state.unsaved > 0 && event.preventDefault());

document.querySelectorAll("[data-say]").forEach(each => each.textContent = say(each.dataset.say));
$("#undo").onclick = undo;
$("#names").onclick = toggleNames;
$("#help").onclick = everywhere["?"];
$("#keys").onclick = () => $("#keys").close();
Object.assign($("#search"), {
  placeholder: say("search"),
  ariaLabel: say("search"),
  oninput: ({target}) => {
    state.search = target.value.trim();
    drawList();
  },
  onkeydown: ({key, target}) => {
    if (key !== "Enter" && key !== "Escape") return;
    const first = key === "Enter" && found()[0];
    state.search = target.value = "";
    target.blur();
    show(first ? first.rows[0].key : state.student);
  },
});

state.draw = () => [drawTop, drawList, drawWho, drawWork, drawPanel].forEach(draw => draw());
state.drawSaving = drawTop;
const place = new URLSearchParams(location.hash.slice(1));
await open(place.get("part"), place.get("student"));
watch();
