// Requests, sentences and elements. All text enters the page as text nodes. Only the fragments that
// the server has escaped are HTML.

/** Sends a request, with `body` as a POST. Throws an Error whose message is for the teacher. */
export async function request(name, query = {}, body = undefined) {
  const options = body && {
    method: "POST",
    headers: {"Content-Type": "application/json"},
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(`${name}?${new URLSearchParams(query)}`, options);
    answer = await response.json();
  } catch {
    throw new Error(say("no_server"));
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const sentences = await (await fetch("sentences")).json();
document.documentElement.lang = sentences.language;

export function say(key, blanks = {}) {
  return sentences[`review.${key}`].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

export const $ = selector => document.querySelector(selector);

const shown = children => children.flat(Infinity).filter(child => child || child === 0);

/** Makes an element from "tag.class.class", its properties and its children, of which some may be false. */
export function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes.filter(Boolean));
  made.append(...shown(children));
  return made;
}

export const fill = (parent, ...children) => parent.replaceChildren(...shown(children));

export const button = (name, label, onclick, key = "") =>
  element(`button.${name}`, {type: "button", onclick}, label, key && element("kbd", {}, key));

/** Signed points, as the server words them. */
export const points = text =>
  element(`b.points.${{"-": "loss", "+": "gain"}[text[0]] ?? ""}`, {}, text.replace("-", "−"));

/** Shows a message until it is closed, or replaced by another of its kind. No text removes it. */
export function announce(kind, text) {
  const old = $(`#alerts .${kind}`);
  if (old?.firstChild.textContent === text) return;
  old?.remove();
  if (!text) return;
  const close = button("close", "×", () => note.remove());
  close.ariaLabel = say("close");
  const note = element(`p.${kind}`, {}, element("span", {}, text), close);
  $("#alerts").append(note);
}

/**
 * Opens the form. Each field is {name, label, value}, a checkbox if the value is a boolean, or a
 * choice if it has `options`. The form stays open, with the cause, if `save` or `remove` throws.
 */
export function ask({title, fields, save, remove}) {
  const dialog = $("#form");
  const form = dialog.querySelector("form");
  const error = form.querySelector(".error");
  const inputs = fields.map(({name, value, options}) => {
    if (typeof value === "boolean") return element("input", {name, type: "checkbox", checked: value});
    if (!options) return element("input", {name, value, autocomplete: "off", required: true});
    return element("select", {name}, options.map(text => element("option", {selected: text === value}, text)));
  });
  let isBusy = false;
  const attempt = action => async event => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await action(Object.fromEntries(inputs.map(it => [it.name, it.type === "checkbox" ? it.checked : it.value])));
      dialog.close();
    } catch (failure) {
      announce("failure", "");
      error.textContent = failure.message;
    }
    isBusy = false;
  };
  form.querySelector("h2").textContent = title;
  fill(form.querySelector(".fields"), fields.map((field, i) => element("label", {}, element("span", {}, field.label), inputs[i])));
  error.textContent = "";
  form.onsubmit = attempt(save);
  form.elements.cancel.onclick = () => dialog.close();
  Object.assign(form.elements.discard, {hidden: !remove, onclick: attempt(remove)});
  // Tab selects all of a field, and typing would then drop a sign that was put there.
  for (const input of inputs) {
    input.onfocus = () => /^[-+]$/.test(input.value) && input.setSelectionRange(1, 1);
  }
  dialog.showModal();
  inputs[0].focus();
  inputs[0].select?.();
}
