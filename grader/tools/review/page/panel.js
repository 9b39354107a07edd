// The panel in which the mark is given: of a part, or of the whole hand-in.

import * as actions from "./actions.js";
import {$, button, element, fill, points, say} from "./basics.js";
import {find, findAll, part, row, state, unit} from "./state.js";
import {chooseFile, editDaysLate, shownWork} from "./work.js";

const line = (label, value) => element("p.line", {}, element("span", {}, label), value);

function itemRow(item, index) {
  const {rows} = unit();
  const count = rows.filter(each => find("applied", each.key, item.id)).length;
  const edit = button("edit", "✎", () => actions.editItem(item));
  edit.ariaLabel = edit.title = say("edit");
  return element("li", {},
    element("button.item", {ariaPressed: count === rows.length || (count > 0 && "mixed"), onclick: () => actions.toggleItem(item)},
      element("kbd", {}, index < 9 ? index + 1 : "·"),
      points(item.points),
      element("span", {}, item.text, count > 0 && count < rows.length && element("small", {}, ` ${count}/${rows.length}`))),
    edit);
}

/** The mark to which the rubric items are added. */
function start() {
  const {automatic, key} = row();
  const given = find("override", key);
  const byHand = () => line(say("starts_from"),
    button("start", find("from_zero") ? "0" : part().max, actions.toggleFromZero));
  return [
    automatic !== null && line(say("tests_give"), element(given ? "s" : "b", {}, automatic)),
    given && line([say("your_mark"), element("small", {}, given.text)], element("b", {}, given.points)),
    !given && part().is_manual && byHand(),
    !given && !part().is_manual && automatic === null && element("p.faint", {}, say("needs_mark")),
  ];
}

function partPanel() {
  const {repair, has_accepted} = row();
  return [
    start(),
    element("p.actions", {},
      repair && !has_accepted && button("repair", say("accept_repair", repair), actions.acceptRepair, "A"),
      button("mark", say("set_mark"), actions.editMark, "M"),
      button("full", say("full_marks"), actions.giveFullMarks, "F")),
    element("h3", {}, say("rubric")),
    element("ol.rubric", {}, findAll("item").map(itemRow)),
    button("new", say("new_item"), () => actions.editItem(), "N"),
    element("p.faint.hint", {}, say("comment_hint")),
    element("p.links", {},
      button("files", say("other_file"), chooseFile),
      part().is_added && button("edit-part", say("edit_part"), () => actions.editPart(part()))),
  ];
}

function handInPanel() {
  const lateness = shownWork()?.lateness;
  const decided = find("days_late", row().key);
  return [
    element("h3", {}, say("lateness")),
    lateness && [
      line(say("handed_in"), lateness.time || say("unknown")),
      lateness.deadline && line(say("deadline"), lateness.deadline),
      line(say(decided ? "days_by_you" : "days_late"),
        element("b", {}, decided?.number ?? (lateness.is_in_doubt && !lateness.days ? "?" : lateness.days))),
    ],
    element("p.actions", {}, button("days", say("settle_lateness"), editDaysLate, "L")),
    element("h3", {}, say("adjustments")),
    element("ol.rubric", {}, findAll("adjustment", row().key).map(each => element("li", {},
      element("button.item", {ariaPressed: true, onclick: () => actions.editAdjustment(each)},
        points(each.points), element("span", {}, each.text))))),
    button("new", say("new_adjustment"), () => actions.editAdjustment(), "N"),
  ];
}

export function drawPanel() {
  const {rows} = unit();
  fill($("#panel"),
    element("p.mark", {},
      element("b", {id: "score"}, row().score ?? "?"), ` / ${part().max}`,
      rows.length > 1 && element("span.tag", {}, say("for_all", {count: rows.length}))),
    actions.staleDecisions().length > 0 && element("p.stale", {}, say("stale"), button("confirm", say("confirm"), actions.confirmStale)),
    element("div.body", {}, state.screen.part ? partPanel() : handInPanel()),
    element("p.steps", {},
      button("previous", "←", () => actions.step(-1)),
      button("done.main", say("done"), actions.done, "Enter"),
      button("next", "→", () => actions.step(1))));
  $("#panel .previous").ariaLabel = say("previous");
  $("#panel .next").ariaLabel = say("next");
}
