// What the page knows, and the only way to change it. Every request that reads or changes a screen
// waits for those before it, so keys pressed in quick succession act in order.

import {announce, request, say} from "./basics.js";

export const state = {
  screen: null,          // The server's view of the current part, or of the whole hand-in.
  rows: new Map(),       // By student's key.
  decisions: new Map(),  // The screen's decisions, by subjectOf().
  units: [],             // What is marked at once: a group, or one student.
  student: "",           // The key of the student whose work is shown.
  search: "",
  hidesNames: localStorage.getItem("hidesNames") === "true",
  unsaved: 0,
  saving: "",            // How the last decision went: "", "saved" or "not_saved".
  undoable: [],
  draw: () => {},
  drawSaving: () => {},
};

export const part = () => state.screen.parts.find(each => each.name === state.screen.part);
export const row = () => state.rows.get(state.student);
export const unit = () => row().unit;

export const subjectOf = ({kind, student = "", id = ""}) => `${kind} ${student} ${id}`;
export const find = (kind, student, id) => state.decisions.get(subjectOf({kind, student, id}));

export function findAll(kind, student = "") {
  return [...state.decisions.values()]
    .filter(each => each.kind === kind && each.student === student)
    .sort((one, other) => one.id < other.id ? -1 : 1);
}

/** Sorts by age, and is unique among tabs and shards. */
export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

export const nameOf = each => state.hidesNames ? say("anonymous", {number: each.number}) : each.name;

/** The students who handed in this one's work together, with this one. */
export const teamOf = one => one.team ? [...state.rows.values()].filter(each => each.team === one.team) : [one];

export function arrange() {
  const order = ["look", "rest", "absent"];
  const byName = new Intl.Collator(document.documentElement.lang, {numeric: true});
  const rows = [...state.rows.values()].sort((one, other) =>
    state.hidesNames ? one.number - other.number : byName.compare(one.name, other.name));
  const units = new Map();
  for (const each of rows) {
    const group = !find("apart", each.key) && each.group;
    const name = group ? `${each.section} ${group}` : each.key;
    if (!units.has(name)) units.set(name, {kind: group && group.split(" ")[0], section: each.section, rows: []});
    each.unit = units.get(name);
    each.unit.rows.push(each);
  }
  state.units = [...units.values()].sort((one, other) =>
    order.indexOf(one.section) - order.indexOf(other.section) || other.rows.length - one.rows.length);
}

export const isToDo = ({rows}) => rows.some(each => each.standing === "to_do");

export function show(student) {
  if (student !== state.student) announce("info", "");
  state.student = student;
  history.replaceState(null, "", `#${new URLSearchParams({part: state.screen.part, student})}`);
  state.draw();
}

async function load(name, student) {
  const screen = await request("screen", name === null ? {} : {part: name});
  const numbers = new Map(screen.rows.map(each => each.key).sort().map((key, i) => [key, i + 1]));
  state.screen = screen;
  state.rows = new Map(screen.rows.map(each => [each.key, {...each, number: numbers.get(each.key)}]));
  state.decisions = new Map(screen.decisions.map(each => [subjectOf(each), each]));
  arrange();
  const choices = [student, state.units.find(isToDo)?.rows[0].key, state.student, state.units[0].rows[0].key];
  show(choices.find(key => state.rows.has(key)));
}

const reload = () => load(state.screen.part, state.student);

let queue = Promise.resolve();
let queued = 0;

export function enqueue(task) {
  document.body.ariaBusy = ++queued > 0;
  const done = queue.then(task);
  queue = done.catch(failure => announce("failure", failure.message)).then(() => document.body.ariaBusy = --queued > 0);
  return done;
}

/** Shows a part: the first if `name` is null. With no student, shows the first who is to do, or else stays. */
export const open = (name, student) => enqueue(() => load(name, student)).catch(() => {});

/** The decisions and the code that the teacher is shown, for a dialog to keep while it is open. */
export const snapshot = () => Object.assign(new Map(state.decisions), {
  codes: new Map([...state.rows].map(([key, each]) => [key, each.code]))});

/** A decision to save. With no content it is withdrawn. `known` is what the teacher was shown. */
export function change(subject, content, known = state.decisions) {
  const was = known.get(subjectOf(subject)) ?? null;
  const code = known.codes?.get(subject.student) ?? state.rows.get(subject.student)?.code;
  return {part: state.screen.part, ...subject, ...content, code, is_withdrawn: !content, was};
}

async function send(decisions) {
  let answer;
  try {
    answer = await request("decide", {}, {part: state.screen.part, decisions});
  } catch (failure) {
    state.saving = "not_saved";
    await reload().catch(() => {});
    throw failure;
  }
  state.saving = "saved";
  announce("failure", "");
  if (answer.rows && answer.revision === state.screen.revision + 1) {
    Object.assign(state.screen, {revision: answer.revision, parts: answer.parts});
    answer.rows.forEach(each => Object.assign(state.rows.get(each.key), each));
    for (const each of answer.saved) {
      if (each.is_withdrawn) state.decisions.delete(subjectOf(each));
      else state.decisions.set(subjectOf(each), each);
    }
    if (decisions.some(each => each.kind === "apart")) arrange();
  } else {
    await reload();
  }
  return answer.saved;
}

function saveInTurn(task) {
  state.unsaved++;
  state.drawSaving();
  const done = enqueue(task).finally(() => {
    state.unsaved--;
    state.draw();
  });
  done.catch(() => {});  // The queue shows the failure, so a caller need not.
  return done;
}

/** Saves the changes that `make` returns when its turn comes, and remembers how to undo them. */
export function decide(make) {
  const place = [state.screen.part, state.student];
  return saveInTurn(async () => {
    if (state.screen.part !== place[0]) throw new Error(say("conflict"));
    const changes = make().filter(each => each.was || !each.is_withdrawn);
    if (changes.length === 0) return;
    const before = new Map(changes.map(each => [subjectOf(each), each.was]));
    const inverse = (await send(changes)).map(now => {
      const was = before.get(subjectOf(now));
      return {...(was ?? now), is_withdrawn: !was, was: now.is_withdrawn ? null : now};
    });
    state.undoable.push({place, inverse});
  });
}

/** Goes back to where this tab's last decision was made, and takes it back. */
export function undo() {
  saveInTurn(async () => {
    const {place, inverse} = state.undoable.pop() ?? {};
    if (!place) return;
    if (place[0] === state.screen.part && state.rows.has(place[1])) show(place[1]);
    else await load(...place);
    await send(inverse);
  });
}

/** Follows other tabs, the commands and overrides.csv. */
export async function watch() {
  let warnings = 0;
  for (;;) {
    try {
      const news = await request("news");
      announce("trouble", "");
      if (news.warnings.length > warnings) announce("warning", news.warnings.slice(warnings).join("\n"));
      warnings = news.warnings.length;
      await enqueue(() => news.revision > (state.screen?.revision ?? 0) && (state.screen ? reload() : load(null)));
    } catch (failure) {
      announce("trouble", failure.message);
    }
    await new Promise(resolve => setTimeout(resolve, 1500));
  }
}
