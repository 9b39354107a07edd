// The middle of the page: a part's code and failures, the choice of a file, or the whole hand-in.

import * as actions from "./actions.js";
import {$, announce, button, element, fill, request, say} from "./basics.js";
import {drawComments} from "./comments.js";
import {enqueue, open, part, row, state, teamOf} from "./state.js";

let wanted = "";  // Says which work is shown, or is on its way.
let place = "";   // The part and the student, alone.
let work = null;
let loading = 0;

export const shownWork = () => work;

export function editDaysLate() {
  if (work) actions.editDaysLate(work.lateness.days || work.lateness.days_in_moodle);
}

/** Hides the student's name and id where they are likely to be: in comments, and in sentences. */
function hideNames(parent) {
  if (!state.hidesNames) return;
  const words = teamOf(row()).flatMap(each => `${each.name} ${each.id} ${each.team}`.match(/[\p{L}\p{N}]{3,}/gu) ?? []);
  if (words.length === 0) return;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  for (const each of parent.querySelectorAll(".source .c, .source .l, .notice, .file, .patch code")) {
    each.textContent = each.textContent.replace(pattern, "▒▒▒");
  }
}

/** Makes the rest of a long line start to the right of its code. */
function hangLines() {
  for (const line of document.querySelectorAll("#work li[data-line]")) {
    line.style.setProperty("--hang", `${Math.min(line.textContent.search(/[^ ]|$/), 24) + 4}ch`);
  }
}

function handIn() {
  const {parts} = state.screen;
  const notices = (kind, texts) => texts.map(text => element(`p.notice.${kind}`, {}, text));
  return element("div.hand-in", {},
    notices("problem", work.doubts),
    notices("", [...work.notes, ...work.rescues]),
    element("table.card", {},
      work.parts.map(({score, remarks}, i) => element("tr", {},
        element("th", {}, button("link", parts[i].name, () => open(parts[i].name, state.student))),
        element("td.faint", {}, remarks.join(" · ")),
        element("td.number", {}, `${score ?? "?"} / ${parts[i].max}`))),
      work.changes.map(text => element("tr", {}, element("td", {colSpan: 3}, text))),
      element("tr.total", {},
        element("th", {}, say("total")),
        element("td.faint", {}, row().total === null && work.status),
        element("td.number", {}, `${row().total ?? "?"} / ${part().max}`))));
}

async function choose(students, file) {
  const name = state.screen.part;
  $("#work").inert = true;
  announce("info", say("grading"));
  try {
    const {others_moved: count} = await enqueue(() => request("choose", {}, {part: name, students, file}));
    announce("info", count > 0 ? say("others_moved", {count}) : "");
    wanted = "";
    await open(name, students[0]);
  } catch {
    announce("info", "");  // The queue shows the failure.
  }
  $("#work").inert = false;
}

/** Shows the files that the student handed in, side by side, those in question first. */
export async function chooseFile() {
  const [asked, shown] = [wanted, row()];
  const students = [shown, ...teamOf(shown).filter(each => each !== shown)].map(each => each.key);
  const files = await request("files", {student: shown.key}).catch(failure => announce("failure", failure.message));
  if (asked !== wanted || !files) return;
  const isInQuestion = file => work?.files.split(", ").includes(file.name);
  const card = file => element("section.candidate", {},
    file.html ? [button("choose.main", say("grade_file"), () => choose(students, file.name)), element("div", {innerHTML: file.html})]
              : [element("h3.file", {}, file.name), element("p.faint", {}, file.obstacle)]);
  fill($("#work"), element("div.choice", {},
    element("p.notice", {}, say(files.length > 0 ? "which_file" : "no_files", part())),
    element("p.actions", {},
      button("none", say("no_file", part()), () => choose(students, "")),
      button("back", say("back_to_work"), () => drawPart(false))),
    element("div.candidates", {}, files.filter(isInQuestion).map(card), files.filter(file => !isInQuestion(file)).map(card))));
  hideNames($("#work"));
  hangLines();
}

function drawPart(offersFiles) {
  $("#work").innerHTML = work.html;
  $("#work .work").classList.toggle("by-hand", part().is_manual);
  hideNames($("#work"));
  hangLines();
  drawComments();
  const [code, start] = [$("#work .code"), $("#work [data-starts]")];
  if (start) code.scrollTop = start.getBoundingClientRect().top - code.getBoundingClientRect().top - 60;
  if (offersFiles) chooseFile();
}

export async function drawWork() {
  const {part: name, revision} = state.screen;
  const {key, code, automatic, repair, has_accepted} = row();
  // A part is fetched again only if a regrade changed it, so the code keeps its scroll position.
  const needed = JSON.stringify([name, key, state.hidesNames, name ? [code, automatic, repair, has_accepted] : revision]);
  if (needed === wanted) return work && name && drawComments();
  wanted = needed;
  if (place !== `${key} ${name}`) {
    work = null;
    fill($("#work"));  // Nobody is marked while another's work is shown.
  }
  place = `${key} ${name}`;
  $("#work").ariaBusy = ++loading > 0;
  try {
    const answer = await request("work", {student: key, part: name});
    if (needed !== wanted) return;
    work = answer;
  } catch (failure) {
    wanted = "";
    return announce("failure", failure.message);
  } finally {
    $("#work").ariaBusy = --loading > 0;
  }
  if (name) return drawPart(work.needs_file && row().score === null);
  fill($("#work"), handIn());
  hideNames($("#work"));
  state.draw();
}
