// Progressive enhancement: the live answer preview, and verdicts without a page reload.

import { deliverAllDrafts } from "./drafts.js";
import { observeLayout } from "./overflow.js";

const PREVIEW_DELAY_MS = 120;
const UNREACHABLE_MESSAGE = "Drillbook did not answer. Start `drillbook serve` again, then try once more.";

export function announce(text) {
  document.querySelector("#announcer").textContent = text;
}

export function post(url, fields, options = {}) {
  return fetch(url, { method: "POST", body: new URLSearchParams(fields), ...options });
}

// A grid has a box for each entry, and a hidden field with its column count.
function readAnswerFields(container) {
  const inputs = [...container.querySelectorAll("input")];
  return inputs.map((input) => [input.type === "hidden" ? "columns-answer" : "answer", input.value]);
}

export async function updatePreview(input) {
  const container = input.closest(".typing");
  const fields = readAnswerFields(container);
  const preview = await post(input.dataset.read, fields)
    .then((response) => response.json())
    .catch(() => ({ readable: true, text: "" }));
  if (String(readAnswerFields(container)) !== String(fields)) return;
  const previewElement = container.querySelector(".reading");
  // The server typesets `html` from the parsed formula; it never holds the typed text.
  if (preview.html) previewElement.innerHTML = preview.html;
  else previewElement.textContent = preview.text;
  previewElement.classList.toggle("unreadable", !preview.readable);
}

function focusControl(element, options) {
  const control = element?.querySelector(":checked") ?? element?.querySelector("input:not([type=hidden])");
  (control ?? element)?.focus(options);
  if (control?.type === "text") control.select();
}

function showFailure(form, text) {
  form.querySelector(".notice")?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  form.append(notice);
  announce(text);
}

async function submitInPlace(form, button) {
  const container = document.querySelector("#work");
  if (container.ariaBusy === "true") return;
  container.ariaBusy = "true";
  const page = await post(form.getAttribute("action"), new FormData(form, button), { headers: { "X-In-Place": "yes" } })
    .then(async (response) => new DOMParser().parseFromString(await response.text(), "text/html"))
    .catch(() => null);
  container.ariaBusy = null;
  const newContainer = page?.querySelector("#work");
  if (!newContainer) return showFailure(form, page?.querySelector("#error")?.textContent ?? UNREACHABLE_MESSAGE);

  const partId = form.closest(".part").id;
  const pendingInputs = container.querySelectorAll(`.current:not(#${partId}) [type=text]`);
  container.replaceWith(newContainer);
  observeLayout(newContainer);
  // Revealing an earlier solution must not clear an unsubmitted answer in the current part.
  pendingInputs.forEach((pendingInput, index) => {
    const newInput = newContainer.querySelectorAll(`[data-read="${pendingInput.dataset.read}"]`)[index];
    if (newInput) newInput.value = pendingInput.value;
  });

  const announcements = [...newContainer.querySelectorAll("[data-announce]")];
  announce(announcements.map((element) => element.textContent).join(" "));
  const keepsFocus = button?.hasAttribute("data-stay");
  // After the last step, focus rests on the working, where a further Enter does nothing.
  const stayTarget = newContainer.querySelector(`#${partId} [data-stay]`) ?? newContainer.querySelector(`#${partId} .solution`);
  const focusTarget = (keepsFocus && stayTarget) || newContainer.querySelector("[data-start]");
  focusControl(focusTarget, { preventScroll: true });
  if (!keepsFocus) focusTarget?.scrollIntoView({ block: "nearest" });
  announcements[0]?.scrollIntoView({ block: "nearest" });
}

let previewTimer;
document.addEventListener("input", ({ target }) => {
  if (target.dataset.read) {
    clearTimeout(previewTimer);
    previewTimer = setTimeout(updatePreview, PREVIEW_DELAY_MS, target);
  } else if (target.checked && target.closest(".choices")) {
    const conflictSelector = "none" in target.dataset ? "[type=checkbox]:not([data-none])" : "[data-none]";
    for (const checkbox of target.closest(".choices").querySelectorAll(conflictSelector)) checkbox.checked = false;
  }
}, { capture: true });

document.addEventListener("focusout", ({ target }) => {
  if (target.dataset?.read && target.closest("#exam")) updatePreview(target);
});

document.addEventListener("submit", (event) => {
  if (!("inPlace" in event.target.dataset)) return;
  event.preventDefault();
  submitInPlace(event.target, event.submitter);
});

document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-print]")) window.print();
  const link = event.target.closest("[data-copy]");
  if (!link || !navigator.clipboard) return;
  event.preventDefault();
  const copied = await navigator.clipboard.writeText(link.href).then(() => true, () => false);
  if (!copied) return location.assign(link.href);
  link.textContent = "Copied";
  announce("The link to this variant is copied.");
  setTimeout(() => { link.textContent = "Copy link"; }, 2000);
});

for (const input of document.querySelectorAll("[data-read]")) if (input.value) updatePreview(input);
observeLayout(document);
// The exam page delivers its own drafts. Any other page may be the first since the server restarted.
if (!document.querySelector("#exam")) {
  deliverAllDrafts().then((isDelivered) => isDelivered && document.querySelector("#exam-result") && location.reload());
}
// On a touch screen, focus would raise the keyboard over the question.
if (!matchMedia("(pointer: coarse)").matches) {
  focusControl(document.querySelector("[data-start]"), { preventScroll: true });
}
