// The mock exam page: drafts that are kept in the browser and synchronised, and the countdown.

import { deliverDrafts, listDrafts, storeDraft } from "./drafts.js";
import { announce, post, updatePreview } from "./practice.js";

const SAVE_DELAY_MS = 250;
const POLL_INTERVAL_MS = 2000;
const WARN_AT_SECONDS = [300, 60];
const RESTART_ADVICE = "Start `drillbook serve` again";
const OFFLINE_MESSAGES = {
  working: `Drillbook is not answering. Keep working: your answers are kept in this browser. ${RESTART_ADVICE} to save them.`,
  submitFailed: `Not handed in: Drillbook is not answering. Your answers are kept in this browser. ${RESTART_ADVICE}, then hand in.`,
  expired: `Time is up. Your answers are kept in this browser. ${RESTART_ADVICE}, and they will be handed in.`,
};

const form = document.querySelector("#exam");
const clock = document.querySelector("#clock");
const saveStatus = document.querySelector("#saved");
const connectionNotice = document.querySelector("#connection");
const dialog = document.querySelector("#hand-in");
const submitButton = form.querySelector("[name=hand_in]");
const exam = { examId: form.dataset.exam, startedAt: form.dataset.started };
const parts = new Map([...form.querySelectorAll("[data-name]")].map((part) => [part.dataset.name, part]));
let deadline = Date.now() + 1000 * form.dataset.seconds;
let remainingSeconds = Math.ceil(form.dataset.seconds);
let phase = "working";
let saveTimer;
let syncQueue = Promise.resolve();

function listPendingDrafts() {
  return listDrafts().filter((draft) => draft.examId === exam.examId && draft.startedAt === exam.startedAt);
}

function listControls(part) {
  return [...part.querySelectorAll("input:not([type=hidden])")];
}

// Displays `values`, unless the part already shows an answer that is as recent as `typedAt`.
function showAnswer(part, values, typedAt) {
  if (typedAt <= Number(part.dataset.typedAt)) return;
  part.dataset.typedAt = typedAt;
  const controls = listControls(part);
  controls.forEach((control, index) => {
    if (control.type === "text") control.value = values[index] ?? "";
    else control.checked = values.includes(control.value);
  });
  if (controls[0].dataset.read) updatePreview(controls[0]);
}

function showPendingDrafts() {
  for (const { name, fields, typedAt } of listPendingDrafts()) {
    showAnswer(parts.get(name), fields.filter(([key]) => key === name).map(([, value]) => value), typedAt);
  }
}

function showSavedDrafts(drafts) {
  for (const [name, { answer, cells, typedAt }] of Object.entries(drafts)) {
    const part = parts.get(name);
    const values = part.querySelector("[type=checkbox]") ? answer.split(", ") : [answer];
    showAnswer(part, part.querySelector(".entry-grid") ? cells : values, typedAt);
  }
}

function showConnection(isConnected) {
  if (isConnected && phase === "submitFailed") phase = "working";
  const message = isConnected ? "" : OFFLINE_MESSAGES[phase];
  if (connectionNotice.textContent !== message) connectionNotice.textContent = message;
  connectionNotice.hidden = isConnected;
  const isPending = listPendingDrafts().length > 0;
  saveStatus.classList.toggle("failed", isPending && !isConnected);
  saveStatus.textContent = !isPending ? "Saved" : isConnected ? "Saving…" : "Not saved yet";
}

async function synchronize(isSubmission) {
  const state = await deliverDrafts(exam, listPendingDrafts());
  if (state?.isFinished) return location.reload();
  if (state) {
    deadline = Date.now() + 1000 * state.seconds;
    showSavedDrafts(state.drafts);
  }
  if (!isSubmission && phase !== "expired") return showConnection(Boolean(state));
  const response = state && await post(form.action, { hand_in: "yes" }, { redirect: "manual" }).catch(() => null);
  if (response?.type === "opaqueredirect") return location.reload();
  if (phase === "working") phase = "submitFailed";
  dialog.hidePopover();
  showConnection(false);
}

function enqueueSync(isSubmission = false) {
  clearTimeout(saveTimer);
  const run = () => synchronize(isSubmission);
  syncQueue = syncQueue.then(run, run);
  return syncQueue;
}

async function pollServer() {
  await enqueueSync().finally(() => setTimeout(pollServer, POLL_INTERVAL_MS));
}

function recordDraft(part) {
  const { name } = part.dataset;
  const serverTime = form.dataset.ends - (deadline - Date.now()) / 1000;
  // The estimate of the server's clock varies, but a later edit must have a later time.
  const typedAt = Math.max(serverTime, Number(part.dataset.typedAt) + 0.001);
  const fields = [...new FormData(form)].filter(([key]) => key === name || key === `columns-${name}`);
  part.dataset.typedAt = typedAt;
  storeDraft({ ...exam, name, fields, typedAt });
  if (connectionNotice.hidden) saveStatus.textContent = "Saving…";
  clearTimeout(saveTimer);
  saveTimer = setTimeout(enqueueSync, SAVE_DELAY_MS);
}

function expireExam() {
  phase = "expired";
  dialog.hidePopover();
  for (const control of form.elements) control.disabled = true;
  enqueueSync();
}

function updateClock() {
  const previousSeconds = remainingSeconds;
  remainingSeconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  clock.textContent = `${Math.floor(remainingSeconds / 60)}:${String(remainingSeconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("short", remainingSeconds <= WARN_AT_SECONDS.at(-1));
  if (WARN_AT_SECONDS.some((threshold) => previousSeconds > threshold && remainingSeconds <= threshold)) announce(`${clock.textContent} left.`);
  if (!remainingSeconds && phase !== "expired") expireExam();
}

form.addEventListener("input", ({ target }) => {
  // An edit after the deadline must not replace the draft that was typed before it.
  if (Date.now() < deadline) recordDraft(target.closest("[data-name]"));
  else updateClock();
});

form.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-clear]")) return;
  const controls = listControls(target.closest("[data-name]"));
  for (const control of controls) control.checked = false;
  controls[0].focus();
  controls[0].dispatchEvent(new Event("input", { bubbles: true }));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter === submitButton) return enqueueSync(true);
  // Enter in an input moves focus to the next part.
  const inputs = listControls(form);
  const activeInput = document.activeElement;
  inputs.slice(inputs.indexOf(activeInput)).find((input) => input.name !== activeInput.name)?.focus();
});

dialog.addEventListener("beforetoggle", () => {
  const fields = new FormData(form);
  const emptyNames = [...parts.keys()].filter((name) => fields.has(name) && !fields.getAll(name).join("").trim());
  const unreadablePreviews = form.querySelectorAll(".reading.unreadable");
  document.querySelector("#unanswered").textContent = [
    emptyNames.length && `Parts with no answer: ${emptyNames.length}.`,
    unreadablePreviews.length && `Answers that cannot be read: ${unreadablePreviews.length}.`,
    "You cannot change your answers afterwards.",
  ].filter(Boolean).join(" ");
});

addEventListener("storage", showPendingDrafts);
// Closing the tab must not delay a draft until the next visit. The stored copy remains as a backup.
document.addEventListener("visibilitychange", () => document.hidden && synchronize(false));
showPendingDrafts();
pollServer();
setInterval(updateClock, 250);
