// Keyboard control. A page is replaced only by the server's reply, so "Saved" is never a guess.
const DOUBLE_PRESS_MILLISECONDS = 300;
const NO_REPLY = "Not saved: the server did not answer. Start `drillbook review` again, and retry.";
const find = (selector, root = document) => root.querySelector(selector);
const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];
let isBusy = false;
let lastPress = { key: "", time: 0 };

function showAlert(text) {
  find("#alert").textContent = text;
  find("#alert").hidden = !text;
}

function focusPage() {
  (find("main [autofocus]") ?? find("#decision") ?? find("#entry [type=text]"))?.focus();
  if (find("[name=rubric]")) updatePreview();
}

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  return { response, page, message: find("#message", page)?.textContent ?? text };
}

// Replace the page. A half-made decision survives an edit to the rubric.
function showPage({ response, page }, keepsDecision = false) {
  const old = find("#decision");
  find("main").replaceWith(find("main", page));
  const form = find("#decision");
  if (keepsDecision && form && old?.elements.version.value === form.elements.version.value) {
    const data = new FormData(old);
    for (const box of findAll("[type=checkbox]", form)) box.checked = data.has(box.name) && data.getAll(box.name).includes(box.value);
    for (const box of findAll("[type=text]", form)) box.value = data.get(box.name);
  }
  if (response.redirected && response.url !== location.href) history.pushState(null, "", response.url);
  if (!keepsDecision) scrollTo(0, 0);
  focusPage();
}

async function submitForm(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const label = submitter?.textContent;
  if (form.dataset.busy && submitter) submitter.textContent = form.dataset.busy;
  isBusy = true;
  try {
    const reply = await fetchPage(form.action, { method: "POST", body });
    showAlert(reply.response.ok ? "" : `Not saved. ${reply.message}`);
    if (reply.response.ok) showPage(reply, form.action.includes("/rubric/"));
    else if (reply.response.status === 409 && form.id !== "entry") showPage(await fetchPage(location.href));
  } catch {
    showAlert(NO_REPLY);
  } finally {
    isBusy = false;
    if (form.dataset.busy && submitter) submitter.textContent = label;
  }
}

// Show the server's reading of `body` in `output`, unless a later request has been sent.
async function requestReading(url, body, output) {
  const requestId = (output.requestId = Symbol());
  const reading = await fetch(url, { method: "POST", body: new URLSearchParams(body) })
    .then((response) => response.json())
    .catch(() => ({ text: "The server did not answer.", valid: false }));
  if (output.requestId === requestId) {
    output.textContent = reading.text;
    output.classList.toggle("unreadable", !reading.valid);
  }
  return reading.valid;
}

function updatePreview() {
  const form = find("#decision");
  requestReading(form.dataset.preview, new FormData(form), find("#preview"));
}

async function checkEntry(input) {
  const body = { part: input.name, text: input.value };
  const isValid = await requestReading(`${input.form.action}/check`, body, input.nextElementSibling);
  input.ariaInvalid = !isValid;
  return isValid;
}

// Focus moves at once, so no keystroke is lost, and returns if the answer does not fit its part.
async function advanceEntry(input, isConfirmed) {
  const controls = findAll("[type=text], button", input.form);
  controls[controls.indexOf(input) + 1].focus();
  if (!("check" in input.dataset)) return;
  if (isConfirmed) {
    const hidden = { type: "hidden", name: "confirmed", value: input.name };
    input.form.append(Object.assign(document.createElement("input"), hidden));
  }
  if (!(await checkEntry(input)) && !isConfirmed) {
    input.focus();
    input.select();
  }
}

function stepThrough(items, index, key) {
  return items.at(key === "ArrowDown" ? (index + 1) % items.length : Math.max(index, 0) - 1);
}

// Return the action for a key press on an item page, if it has one.
function findItemAction({ key, target }, form, hasText) {
  const isVertical = key === "ArrowDown" || key === "ArrowUp";
  const radios = findAll("[name=choice]", form);
  if (key === "Escape") return () => (find("[autofocus]", form) ?? form).focus();
  if (target.form && target.form !== form) return null;
  if (key === "Enter" && !target.matches("a, button, summary")) return () => form.requestSubmit();
  if (isVertical && target.name === "comment") {
    const comments = findAll(".comment").map((button) => button.textContent);
    return () => (target.value = stepThrough(comments, comments.indexOf(target.value), key) ?? target.value);
  }
  if (isVertical && radios.length) {
    return () => stepThrough(radios, radios.findIndex((radio) => radio.checked), key).click();
  }
  if (hasText) return null;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    return () => find(key === "ArrowLeft" ? "[rel=prev]" : "[rel=next]").click();
  }
  const rejection = find("[data-rejection]", form);
  if (key !== "Delete" || !rejection || !["text", "choice", undefined, ""].includes(target.name)) return null;
  return () => {
    rejection.click();
    form.requestSubmit();
  };
}

function findAction(event) {
  const { key, target } = event;
  const isTyping = target.matches("[type=text]");
  const hasText = isTyping && target.value !== "";
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    return key === "z" && !hasText && !find("#entry") && (() => find("#undo")?.click());
  }
  if (key === "Enter" && isTyping && target.form?.id === "entry") return () => advanceEntry(target, event.shiftKey);
  const control = !isTyping && findAll("[data-key]").find((item) => item.dataset.key === key.toLowerCase());
  if (!control) return find("#decision") && findItemAction(event, find("#decision"), hasText);
  if (control.type !== "text") return () => control.click();
  return () => {
    control.closest("details")?.setAttribute("open", "");
    control.focus();
    control.select();
  };
}

document.addEventListener("keydown", (event) => {
  const { key, timeStamp: time } = event;
  const isDouble = lastPress.key === key && time - lastPress.time < DOUBLE_PRESS_MILLISECONDS;
  lastPress = { key, time };
  const action = findAction(event);
  // A repeated key would decide the next item unseen.
  const isBounce = action && (isDouble || event.repeat) && ["Enter", "Delete"].includes(key) && find("#decision");
  if (action) event.preventDefault();
  if (action && !isBusy && !isBounce) action();
});

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  if (!isBusy) submitForm(event.target, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "decision") return;
  const { text, mark } = target.form.elements;
  if (["choice", "rubric"].includes(target.name)) for (const box of [text, mark]) if (box) box.value = "";
  if (["text", "mark"].includes(target.name)) for (const radio of findAll("[name=choice]")) radio.checked = false;
  updatePreview();
});

document.addEventListener("change", ({ target }) => "check" in target.dataset && checkEntry(target));
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".comment")) return;
  find("[name=comment]").value = target.textContent;
  find("[name=comment]").focus();
});
addEventListener("popstate", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());
focusPage();
