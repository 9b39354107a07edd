// The bar at the top, the parts, and the list of groups and students.

import {editPart, toggleApart} from "./actions.js";
import {$, announce, button, element, fill, say} from "./basics.js";
import {find, isToDo, nameOf, open, part, row, show, state, unit} from "./state.js";

/** A long list is drawn only this far on either side of the current entry. */
const REACH = 50;

const plain = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function drawTop() {
  const {screen, unsaved, saving} = state;
  const sum = key => screen.parts.reduce((total, each) => total + each[key], 0);
  document.title = `${screen.assignment} · ${screen.part || say("hand_in")}`;
  $("#assignment").textContent = screen.assignment;
  $("#progress").textContent = sum("to_do") > 0 ? say("left", {count: sum("to_do")}) : say("none_left");
  if (sum("to_do") > 0) announce("finished", "");
  $("#saved").className = unsaved > 0 ? "saving" : saving;
  $("#saved").textContent = $("#saved").className && say($("#saved").className);
  $("#undo").disabled = state.undoable.length === 0;
  $("#names").ariaPressed = state.hidesNames;
  $("#similar").hidden = !screen.has_similar;
  fill($("#parts"), screen.parts.map(each => {
    const all = each.done + each.to_do;
    return element("button.part", {ariaCurrent: each === part(), onclick: () => open(each.name)},
      element("b", {}, each.name || say("hand_in")),
      element("small", {}, each.to_do > 0 ? `${each.done}/${all}` : "✓"),
      element("progress", {max: all || 1, value: all ? each.done : 1}));
  }), button("add", say("add_part"), () => editPart()));
}

function entry({rows, kind}) {
  const sign = isToDo({rows}) ? "to_do" : rows.some(each => each.standing === "done") ? "done" : "fine";
  const scores = new Set(rows.map(each => each.score ?? "?"));
  const isGroup = rows.length > 1;
  return element(`button.entry.${sign}`, {ariaCurrent: rows.includes(row()), onclick: () => show(rows[0].key)},
    element("span.sign", {title: say(`standing.${sign}`)}, {to_do: "○", done: "✓", fine: ""}[sign]),
    element("span.name", {}, isGroup ? [element("b.count", {}, rows.length), say(`group.${kind}`)] : nameOf(rows[0])),
    !isGroup && rows[0].has_accepted === false && element("span.tag", {}, say("has_repair")),
    element("span.score", {}, rows[0].section === "absent" && scores.has("?") ? "–" : scores.size > 1 ? "…" : [...scores][0]));
}

/** The students who fit the search, each alone. */
export function found() {
  const words = plain(state.search).split(/\s+/);
  const text = each => plain(state.hidesNames ? nameOf(each) : `${each.name} ${each.id} ${each.team}`);
  return state.units.flatMap(({rows, section}) =>
    rows.filter(each => words.every(word => text(each).includes(word))).map(each => ({rows: [each], section})));
}

export function drawList() {
  const units = state.search ? found() : state.units;
  const start = Math.max(0, units.indexOf(unit()) - REACH);
  const end = start + 2 * REACH;
  const heading = section => say(`section.${section === "rest" && state.screen.part ? "full" : section}`);
  const more = (beyond, count) => beyond && button("entry", say("more", {count}), () => show(beyond.rows[0].key));
  fill($("#list"),
    more(units[start - 1], start),
    units.slice(start, end).map((each, i, shown) => [
      each.section !== shown[i - 1]?.section && element("h2", {}, heading(each.section)), entry(each)]),
    more(units[end], units.length - end));
  const current = $("#list [aria-current=true]");
  if ($("#list").dataset.student !== state.student) current?.scrollIntoView({block: "nearest"});
  $("#list").dataset.student = state.student;
}

export function drawWho() {
  const {rows, kind} = unit();
  const shown = row();
  const start = Math.max(0, rows.indexOf(shown) - 8);
  const members = rows.slice(start, start + 16);
  const total = say("total_of", {total: shown.total ?? "?", max: state.screen.parts.at(-1).max});
  const about = state.hidesNames ? [] : [shown.id !== shown.name && shown.id, shown.team];
  fill($("#who"),
    element("p.title", {},
      element("h2", {}, nameOf(shown)),
      element("span.faint", {}, [...about, total].filter(Boolean).join(" · ")),
      find("apart", shown.key) && shown.group && button("apart", say("put_back"), toggleApart, "X"),
      rows.length > 1 && button("apart", say("take_out"), toggleApart, "X")),
    rows.length > 1 && element("p.members", {},
      element("span", {}, say(`about_group.${kind}`, {count: rows.length})),
      members.map(each => element("button.member", {ariaCurrent: each === shown, onclick: () => show(each.key)}, nameOf(each))),
      members.length < rows.length && element("span.faint", {}, say("more", {count: rows.length - members.length}))));
}
