// What the teacher can do. Marks and rubric items go to the whole group on the screen.

import {announce, ask, say} from "./basics.js";
import {change, decide, find, findAll, isToDo, newId, open, part, row, show, snapshot, state, teamOf, unit} from "./state.js";

const keysOf = rows => rows.map(each => each.key);
const wrapped = (list, index) => list.at(index % list.length);

export function step(by) {
  const next = state.units[state.units.indexOf(unit()) + by];
  if (next) show(next.rows[0].key);
}

export function stepMember(by) {
  const {rows} = unit();
  show(wrapped(rows, rows.indexOf(row()) + by).key);
}

export function stepPart(by) {
  const {parts} = state.screen;
  open(wrapped(parts, parts.indexOf(part()) + by).name);
}

/** Records that the group was seen, and goes to the next that is to do, in this part or another. */
export async function done() {
  const students = keysOf(unit().rows);
  const at = state.units.indexOf(unit());
  const next = [...state.units.slice(at + 1), ...state.units.slice(0, at)].find(isToDo);
  const saved = decide(() => students.map(student => change({kind: "seen", student}, {})));
  if (next) return show(next.rows[0].key);
  await saved.catch(() => {});
  const {parts} = state.screen;
  const here = parts.indexOf(part());
  const other = [...parts.slice(here + 1), ...parts.slice(0, here)].find(each => each.to_do > 0);
  if (part().to_do > 0) announce("info", say("still_open"));
  else if (other) open(other.name);
  else announce("finished", say("all_done"));
}

/** Gives the item to all of the group, unless all have it. */
export function toggleItem(item) {
  if (!item) return;
  const subjects = keysOf(unit().rows).map(student => ({kind: "applied", student, id: item.id}));
  decide(() => {
    const lacking = subjects.filter(({kind, student, id}) => !find(kind, student, id));
    return lacking.length > 0 ? lacking.map(each => change(each, {})) : subjects.map(each => change(each, null));
  });
}

/** With no item, makes one and gives it to the group. */
export function editItem(item) {
  const known = snapshot();
  const id = item?.id ?? newId();
  const applied = students => students.map(student => ({kind: "applied", student, id}));
  const given = applied(item ? [] : keysOf(unit().rows));
  const holders = applied([...state.rows.keys()].filter(student => find("applied", student, id)));
  const givesBack = part().is_manual ? find("from_zero") : row().score !== part().max;
  ask({
    title: item ? say("edit_item", {count: holders.length}) : say("new_item"),
    fields: [
      {name: "text", label: say("item_text"), value: item?.text ?? ""},
      {name: "points", label: say("signed_points"), value: item?.points ?? (givesBack ? "+" : "-")},
    ],
    save: content => decide(() => [change({kind: "item", id}, content, known), ...given.map(each => change(each, {}, known))]),
    remove: item && (() => decide(() => [{kind: "item", id}, ...holders].map(each => change(each, null, known)))),
  });
}

/** Overrides the group's marks, but for members whose override is not that of the student shown. */
function override(members, shown, contentOf, known = state.decisions) {
  const summary = each => {
    const given = find("override", each.key);
    return given && (given.text === each.repair?.text ? "repair" : `${given.points} ${given.text}`);
  };
  const alike = members.filter(each => !summary(each) || summary(each) === summary(shown));
  announce("info", alike.length < members.length ? say("kept_own", {count: members.length - alike.length}) : "");
  return alike.map(each => change({kind: "override", student: each.key}, contentOf(each), known));
}

function overrideNow(contentOf, members = unit().rows) {
  const shown = row();
  decide(() => override(members, shown, contentOf));
}

/** A member who is not shown and has a rubric item is left out, since that may be the same credit. */
export function acceptRepair() {
  const takesIt = each => each.repair && (each === row() || findAll("applied", each.key).length === 0);
  if (row().repair) overrideNow(each => each.repair, unit().rows.filter(takesIt));
}

export function giveFullMarks() {
  const content = {points: part().max, text: say("full_marks")};
  overrideNow(() => content);
}

export function editMark() {
  const [known, members, shown] = [snapshot(), unit().rows, row()];
  const given = find("override", shown.key);
  ask({
    title: say("set_mark"),
    fields: [
      {name: "points", label: say("points_up_to", {max: part().max}), value: given?.points ?? shown.automatic ?? ""},
      {name: "text", label: say("reason"), value: given?.text ?? ""},
    ],
    save: content => decide(() => override(members, shown, () => content, known)),
    remove: given && (() => decide(() => override(members, shown, () => null, known))),
  });
}

export function toggleApart() {
  const {key: student, group} = row();
  if (group) decide(() => [change({kind: "apart", student}, find("apart", student) ? null : {})]);
}

export function toggleFromZero() {
  decide(() => [change({kind: "from_zero"}, find("from_zero") ? null : {})]);
}

/** The group's decisions that are older than the code. */
export function staleDecisions() {
  const codes = new Map(unit().rows.map(each => [each.key, each.code]));
  return [...state.decisions.values()].filter(({kind, student, code}) =>
    codes.has(student) && codes.get(student) !== code && kind !== "seen" && kind !== "apart");
}

export function confirmStale() {
  const stale = staleDecisions();
  decide(() => stale.map(each => change(each, {})));
}

/** With no part, adds one. */
export function editPart(added) {
  const {parts} = state.screen;
  const [known, was] = [snapshot(), added && find("part")];
  const exercises = [...new Set(parts.map(each => each.exercise).filter(Boolean))];
  ask({
    title: added?.name ?? say("new_part"),
    fields: [
      !added && {name: "name", label: say("part_name"), value: ""},
      {name: "points", label: say("part_points"), value: added?.max ?? "1"},
      {name: "place", label: say("part_exercise"), value: part().exercise, options: exercises},
    ].filter(Boolean),
    save: async ({name = added.name, ...content}) => {
      const number = was?.number ?? parts.length;
      await decide(() => [change({kind: "part", part: name.trim()}, {...content, number}, added ? known : new Map())]);
      await open(name.trim());
    },
    remove: added && (() => decide(() => [change({kind: "part"}, null, known)])),
  });
}

/** Asks for a decision on the whole hand-in, which by default covers the student's group in the LMS. */
function askForTeam({title, fields, subject, contentOf}) {
  const [known, shown] = [snapshot(), row()];
  const team = teamOf(shown);
  const given = find(subject.kind, shown.key, subject.id);
  const isShared = !given || team.every(each => find(subject.kind, each.key, subject.id));
  const apply = content => ({for_team, ...values}) => decide(() => (for_team ? team : [shown])
    .map(each => change({...subject, student: each.key}, content(values), known)));
  ask({
    title,
    fields: [...fields, team.length > 1 && {name: "for_team", label: say("for_team", {count: team.length}), value: isShared}].filter(Boolean),
    save: apply(contentOf),
    remove: given && apply(() => null),
  });
}

export function editAdjustment(given) {
  askForTeam({
    title: say("adjustment"),
    fields: [
      {name: "text", label: say("reason"), value: given?.text ?? ""},
      {name: "points", label: say("signed_points"), value: given?.points ?? ""},
    ],
    subject: {kind: "adjustment", id: given?.id ?? newId()},
    contentOf: values => values,
  });
}

export function editDaysLate(suggested) {
  askForTeam({
    title: say(state.screen.has_late_policy ? "set_days" : "set_days_no_policy"),
    fields: [{name: "days", label: say("days"), value: String(find("days_late", row().key)?.number ?? suggested)}],
    subject: {kind: "days_late"},
    contentOf: ({days}) => ({number: /^\s*\d+\s*$/.test(days) ? Number(days) : -1}),
  });
}
